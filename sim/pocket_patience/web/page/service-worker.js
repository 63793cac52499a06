// Keeps one whole version of Pocket Patience, and serves it whether there is a network or not.

const VERSION = "app-VERSION";
const FILES = ["FILES"];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const OURS = `pocket-patience ${worker.registration.scope} `;

async function install() {
  const cache = await caches.open(OURS + VERSION);
  const page = await fetch("./", { cache: "reload" });
  // While a site is being uploaded, its page may be of another version. A later visit tries again.
  if (!(await page.clone().text()).includes(VERSION)) throw new Error("The site is changing");
  await cache.addAll([...FILES, new Request("manifest.json", { cache: "reload" })]);
  await cache.put("./", page);
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(OURS) && name !== OURS + VERSION) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return (
    (await caches.match(address, { cacheName: OURS + VERSION, ignoreVary: true })) ?? fetch(request)
  );
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
worker.addEventListener("message", () => worker.skipWaiting());
