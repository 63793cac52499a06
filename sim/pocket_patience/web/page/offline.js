// Keeping the page for when there is no network, and installing it.

import { find, notify } from "./dom.js";

const install = find("#install", HTMLButtonElement);

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  install.hidden = false;
  install.onclick = () => {
    install.hidden = true;
    /** @type {Event & { prompt(): void }} */ (event).prompt();
  };
});

/** Call it once this version has all its files, or has failed: a newer one may then delete them. */
export async function keepOffline() {
  const workers = navigator.serviceWorker;
  let kept = workers.controller; // on a first visit, the first to take over is this very version
  workers.oncontrollerchange = () => {
    const actions = { Restart: () => location.reload(), Later() {} };
    if (kept) notify("update", "A new version is ready.", actions);
    kept = workers.controller;
  };
  const registration = await workers.register("service-worker.js");
  const admit = () => {
    registration.waiting?.postMessage("take over");
    registration.installing?.addEventListener("statechange", admit);
  };
  registration.onupdatefound = admit;
  admit();
  await registration.update();
}
