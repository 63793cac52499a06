// Starts the worker that runs the handheld, and joins it to the page's other parts.

/** @import { Bytes, Frame, Request } from "./messages.ts" */
import { download, find, notify } from "./dom.js";
import { followKeys } from "./keys.js";
import { keepOffline } from "./offline.js";
import { screenshot, showLight, showPixels } from "./panel.js";
import { followPen } from "./pen.js";
import { hush, play } from "./piezo.js";
import { offer, say } from "./reader.js";
import { claim, load, store } from "./storage.js";

const LOADING = "Loading Pocket Patience";
const FAILURES = {
  download: NO_DOWNLOAD,
  browser: TOO_OLD,
  fault: "The handheld has stopped. Your games are saved up to the last move.",
};
const DOWNLOAD_SHARE = 0.9; // of the progress bar: the rest is starting Python
const LARGEST_FILE = 4 * 1024 * 1024;
const BRIEF_MS = 3000;

const element = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const button = (/** @type {string} */ id) => find(`#${id}`, HTMLButtonElement);
const progress = find("#progress", HTMLProgressElement);
const file = find("#file", HTMLInputElement);

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
/** The latest of all that frames have said. @type {Frame} */
const state = {};
let phase = /** @type {"loading" | "playing" | "stopped"} */ ("loading");
let sent = 0;
let failing = false;
/** @type {[name: string, data: Bytes]} */
let importing;

/** @param {Request} request */
function send(request) {
  sent += 1;
  element("panel").setAttribute("aria-busy", "true");
  worker.postMessage(request);
}

/** @param {Request} request */
function act(request) {
  if (phase === "playing") send(request);
}

/** @param {string} why */
function stop(why) {
  phase = "stopped";
  worker.terminate();
  hush();
  find("main", HTMLElement).inert = true;
  notify("note", ""); // it would cover the way to try again
  giveUp(why);
}

function begin() {
  phase = "playing";
  element("cover").hidden = true;
  find("main", HTMLElement).inert = false;
  element("panel").focus();
  button("export").disabled = button("import").disabled = false;
  // A reload must not follow the link again. One that was refused may work in a newer version.
  if (!state.linkRefused) history.replaceState(null, "", location.pathname);
  keepOffline().catch(console.warn);
}

/** @param {Bytes} saves */
async function keep(saves) {
  try {
    await store(saves).catch(() => store(state.saves ?? saves));
    if (failing) notify("warning", "");
    failing = false;
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = full ? "this browser's storage is full" : "this browser refuses to store them";
    const actions = { Export: () => act(["export"]), OK() {} };
    if (!failing) notify("warning", `Your games are not being saved: ${cause}.`, actions);
    failing = true;
  }
}

/** @param {Frame} frame */
function show(frame) {
  if (phase === "stopped") return;
  Object.assign(state, frame);
  if (frame.saves) keep(frame.saves); // before the picture, so that a move seen is a move saved
  if (frame.failure || frame.halted) {
    stop(FAILURES[frame.failure ?? "fault"]);
    keepOffline().catch(console.warn); // a newer version may work
    return;
  }
  if (frame.progress) progress.value = frame.progress * DOWNLOAD_SHARE;
  if (frame.pixels) showPixels(frame.pixels);
  if (frame.pixels && phase === "loading") begin();
  if (frame.light !== undefined) showLight(frame.light);
  if (frame.sound) play(frame.sound);
  if (frame.asleep) hush();
  if (frame.text || frame.cursor !== undefined) say(state.text ?? [], state.cursor ?? "");
  if (frame.targets) offer(frame.targets, act);
  if (frame.notice) notify("note", frame.notice);
  if (frame.question) {
    const actions = { Replace: () => act(["import", ...importing, true]), Cancel() {} };
    notify("note", frame.question, actions);
  }
  if (frame.backup) download(".json", frame.backup);
  if (frame.replaced) download("-before-import.json", frame.replaced);
  if (frame.script) download(".txt", frame.script);
  element("asleep").hidden = !state.asleep;
  button("share").disabled = !state.link;
  element("panel").setAttribute("aria-busy", `${state.busy !== false || state.obeyed !== sent}`);
}

async function share() {
  const address = new URL(state.link ?? "", location.href).href;
  try {
    await navigator.clipboard.writeText(address);
    const notice = notify("note", "The link to this deal is copied.");
    setTimeout(() => notice.remove(), BRIEF_MS);
  } catch {
    notify("note", `Copy this link: ${address}`);
  }
}

async function importFile() {
  const [chosen] = file.files ?? [];
  if (!chosen) return;
  try {
    // One byte over the limit is enough to be refused for it.
    importing = [
      chosen.name,
      new Uint8Array(await chosen.slice(0, LARGEST_FILE + 1).arrayBuffer()),
    ];
    act(["import", ...importing, false]);
  } catch {
    notify("note", `Nothing was imported: ${chosen.name} cannot be read.`);
  }
  file.value = "";
}

/** A phone's layout has no list of keys. */
const helpShows = () => element("help").offsetWidth > 0;

function toggleHelp() {
  element("help").hidden = !element("help").hidden;
  button("keys").setAttribute("aria-expanded", `${!element("help").hidden}`);
}

/** The list of keys makes way if it lies over the screen. @param {Request} request */
function actOnKey(request) {
  if (helpShows() && getComputedStyle(element("help")).position === "absolute") toggleHelp();
  act(request);
}

/** @param {(() => void) | null} take Null once this tab has the handheld. */
function showWaiting(take) {
  if (phase !== "loading") return;
  element("status").textContent = take ? "Another tab has the handheld." : LOADING;
  progress.hidden = Boolean(take);
  button("take").hidden = !take;
  button("take").onclick = take;
}

worker.onmessage = ({ data }) => show(data);
worker.onerror = () => show({ failure: phase === "loading" ? "download" : "fault" });
find("main", HTMLElement).inert = true;
button("share").onclick = share;
button("export").onclick = () => act(["export"]);
button("import").onclick = () => file.click();
button("keys").onclick = toggleHelp;
file.onchange = importFile;
// After a click the keys are the handheld's again. A click by key has no `detail`.
document.addEventListener("click", ({ detail }) => detail && element("panel").focus());
addEventListener("pointerup", () => navigator.storage?.persist?.(), { once: true });
document.addEventListener("visibilitychange", () => {
  send(["hidden", document.hidden]);
  if (document.hidden) hush();
});
followPen(act);
const ownKeys = () => ({
  Escape: helpShows() ? toggleHelp : undefined,
  F1: toggleHelp,
  F6: () => screenshot((png) => download(".png", png)),
  F7: () => act(["record"]),
  F9: () => act(["reboot"]),
});
followKeys(actOnKey, () => Boolean(state.takesText), ownKeys);

send(["link", location.search]);
send(["hidden", document.hidden]);
claim(showWaiting, () => stop("Another tab has taken the handheld."))
  .then(() => showWaiting(null))
  .then(load)
  .catch(() => new Uint8Array()) // the first save will say that storage is refused
  .then((saves) => worker.postMessage(saves));
