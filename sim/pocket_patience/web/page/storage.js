// The saves in the browser's storage, and the lock that lets only one tab have them.

/** @import { Bytes } from "./messages.ts" */

// Each folder of a host is a handheld of its own.
const NAME = `pocket-patience ${new URL(".", location.href).pathname}`;
const STORE = "files";
const KEY = "saves.bin.zlib";

/** @type {IDBDatabase | undefined} */
let database;
let readable = false; // saves that could not be read must not be written over

/** Resolves when this tab has the handheld. While another has it, `waiting` is called with a way
 * to take it. `lost` is called if another takes it from this one.
 * @param {(take: () => void) => void} waiting @param {() => void} lost @returns {Promise<void>} */
export function claim(waiting, lost) {
  return new Promise((resolve) => {
    const queue = new AbortController();
    /** @param {LockOptions} options */
    const ask = (options) =>
      navigator.locks
        .request(NAME, options, (lock) => {
          if (lock) {
            resolve();
            return new Promise(() => {});
          }
          ask({ signal: queue.signal });
          return waiting(() => {
            queue.abort();
            ask({ steal: true });
          });
        })
        .catch((error) => {
          // A browser that refuses storage refuses locks too, and then there is nothing to guard.
          if (error.name !== "AbortError") resolve();
          else if (!options.signal?.aborted) lost();
        });
    ask({ ifAvailable: true });
  });
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  database = await answer(opening);
  return database;
}

/** @returns {Promise<Bytes>} */
export async function load() {
  const saves = await answer((await open()).transaction(STORE).objectStore(STORE).get(KEY));
  readable = true;
  return saves ?? new Uint8Array();
}

/** The write is handed to the browser before this returns, so closing the tab cannot stop it.
 * @param {Bytes} saves */
export async function store(saves) {
  if (!readable) throw new Error("The saves could not be read");
  try {
    const transaction = (database ?? (await open())).transaction(STORE, "readwrite");
    transaction.objectStore(STORE).put(saves, KEY);
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    database = undefined; // a phone may close it behind a sleeping page
    throw error;
  }
}
