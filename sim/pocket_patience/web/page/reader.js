// For a screen reader: what the screen says, and an unseen button over each of its targets.

/** @import { Request, Target } from "./messages.ts" */
import { find, make } from "./dom.js";
import { parts, UNITS } from "./panel.js";

/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

const says = find("#says", HTMLElement);

/** @param {string} name */
function spoken(name) {
  const card = /^([2-9ATJQK])([CDHS])\b(.*)/.exec(name);
  return card ? `${RANKS[card[1]] ?? card[1]} of ${SUITS[card[2]]}${card[3]}` : name;
}

/** Make these the parent's children of that tag. One that stays is not announced again, and
 * keeps the reader's place.
 * @param {Element} parent @param {"p" | "button"} tag @param {string[]} texts */
function keep(parent, tag, texts) {
  const old = [...parent.querySelectorAll(tag)];
  const kept = texts.map((text) => {
    const at = old.findIndex((element) => element.textContent === text);
    return at < 0 ? make(tag, text) : old.splice(at, 1)[0];
  });
  for (const element of old) element.remove();
  kept.forEach((element, at) => {
    const there = parent.querySelectorAll(tag)[at] ?? null;
    if (there !== element) parent.insertBefore(element, there);
  });
  return kept;
}

/** @param {string[]} text @param {string} cursor */
export function say(text, cursor) {
  keep(says, "p", cursor ? [...text, `Cursor on ${spoken(cursor)}`] : text);
}

/** @param {Target[]} targets @param {(request: Request) => void} send */
export function offer(targets, send) {
  for (const { canvas, top, height } of parts) {
    const here = targets.filter(({ y }) => top <= y && y < top + height);
    const names = here.map(({ label }) => spoken(label));
    keep(canvas.parentElement ?? canvas, "button", names).forEach((button, at) => {
      const { name, x, y, w, h } = here[at];
      button.setAttribute("name", name);
      button.tabIndex = -1;
      button.style.left = `${(100 * x) / UNITS}%`;
      button.style.top = `${(100 * (y - top)) / height}%`;
      button.style.width = `${(100 * w) / UNITS}%`;
      button.style.height = `${(100 * h) / height}%`;
      button.onclick = () => {
        send(["down", x + (w >> 1), y + (h >> 1)]);
        send(["up"]);
      };
    });
  }
}
