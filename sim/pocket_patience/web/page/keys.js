// The computer's keys, which are the window's, and those on the case.

/** @import { Request } from "./messages.ts" */
import { find } from "./dom.js";

/** @type {Record<string, string>} */
const HANDHELD = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Enter: "enter",
  Backspace: "backspace",
  Tab: "menu",
  Escape: "home",
  Home: "home",
  F2: "find",
  F3: "calc",
  F4: "power",
};
/** @type {Record<string, string>} */
const SHOWN_AS = { enter: "a", " ": "a", backspace: "b" };
/** With Ctrl. A browser keeps Ctrl+N for itself, unless the page is installed.
 * @type {Record<string, Request>} */
const CONTROL = {
  a: ["press", "a"],
  b: ["press", "b"],
  z: ["choose", "Undo"],
  y: ["choose", "Redo"],
  n: ["choose", "New"],
};
const MODIFIER = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock)$/;

/** A key's letter; in a layout of another alphabet, the US letter in its place.
 * @param {KeyboardEvent} event */
function latin({ key, code }) {
  const foreign = /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key) && /^Key/.test(code);
  return (foreign ? code.slice(3) : key).toLowerCase();
}

let afterDeadKey = false;

/** A dead key types a caret at once: a browser does not name its accent, and no other is of use.
 * The space or second press that would finish it then types nothing.
 * @param {string} key */
function withDeadKeys(key) {
  if (MODIFIER.test(key)) return key;
  const finishing = afterDeadKey;
  afterDeadKey = key === "Dead" && !finishing;
  if (finishing) return key.replace(/^(Dead|[ ^])/, "");
  return afterDeadKey ? "^" : key;
}

/** @param {KeyboardEvent} event @param {boolean} takesText @returns {Request | undefined} */
function meaning(event, takesText) {
  const { ctrlKey, metaKey, altKey, shiftKey } = event;
  const key = takesText ? withDeadKeys(event.key) : event.key;
  const letter = latin(event);
  const character = [...key].length === 1;
  if ((ctrlKey || metaKey) && !altKey) {
    if (shiftKey) return letter === "z" ? CONTROL.y : undefined;
    return CONTROL[letter];
  }
  if (altKey && !(character && takesText)) return; // the browser's, unless it types a sign
  if (key === "Tab" && shiftKey) return; // the way out, to the page's buttons
  if (key === "Escape" && takesText) return CONTROL.b;
  if (key in HANDHELD) return ["press", HANDHELD[key]];
  return character ? ["type", takesText ? key : letter] : undefined;
}

/** Whether a held key works again. Undo and Redo wait their turn, so they stop as it is let go.
 * @param {string} key @param {Request | undefined} request */
function repeats(key, request) {
  if (request !== CONTROL.z && request !== CONTROL.y) return key.startsWith("Arrow");
  return find("#panel", HTMLElement).getAttribute("aria-busy") !== "true";
}

/** `own` gives the page's own keys, which the handheld does not get.
 * @param {(request: Request) => void} send @param {() => boolean} takesText
 * @param {() => Record<string, (() => void) | undefined>} own */
export function followKeys(send, takesText, own) {
  const caps = [...find("#buttons", HTMLElement).querySelectorAll("[data-key]")];
  const light = (key = "") => {
    for (const cap of caps) cap.classList.toggle("pressed", cap.getAttribute("data-key") === key);
  };
  let erasing = false; // elsewhere Backspace is B, which must not repeat

  for (const cap of caps) {
    cap.addEventListener("pointerdown", (event) => {
      if (event instanceof PointerEvent && event.button) return;
      send(["press", `${cap.getAttribute("data-key")}`]);
    });
  }
  document.addEventListener("keydown", (event) => {
    const onButton = event.target instanceof Element && event.target.matches("button, a");
    if (onButton && ["Tab", "Enter", " "].includes(event.key)) return;
    const action = event.ctrlKey || event.altKey ? undefined : own()[event.key];
    const request = action ? undefined : meaning(event, takesText());
    if (!action && !request) return;
    event.preventDefault();
    if (!event.repeat) erasing = event.key === "Backspace" && takesText();
    else if (!erasing && !repeats(event.key, request)) return;
    action?.();
    if (!request) return;
    send(request);
    const [kind, key] = request;
    if (kind === "press" || !takesText()) light(SHOWN_AS[`${key}`] ?? `${key}`);
  });
  addEventListener("keyup", () => light());
  addEventListener("blur", () => light());
  addEventListener("pointerdown", () => (afterDeadKey = false), { capture: true });
}
