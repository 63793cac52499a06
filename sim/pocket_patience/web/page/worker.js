// Runs the handheld, off the page's own thread: starting Python would freeze that for seconds.

/** @import { Bytes, Frame, Page, Pyodide, Request, ToWorker } from "./messages.ts" */

const STALLED_MS = 60_000;
const FILE_HEADER = 0x504b0304; // in a zip

/** @type {Request[]} */
const requests = [];
let obeyed = 0;
let timer = 0;
/** @type {(() => void) | undefined} */
let step;

/** @type {Promise<Bytes>} */
const stored = new Promise((resolve) => {
  addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
    if (data instanceof Uint8Array) return resolve(data);
    if (requests.push(data) === 1) stepIn(0);
  });
});

/** @param {Frame} frame */
function tell(frame) {
  postMessage(frame, { transfer: frame.pixels ? [frame.pixels.buffer] : [] });
}

/** @param {number} ms */
function stepIn(ms) {
  clearTimeout(timer);
  if (step) timer = setTimeout(step, ms);
}

/** Whatever the work throws is a failure of that kind.
 * @template T @param {NonNullable<Frame["failure"]>} failure @param {() => Promise<T>} work */
async function attempt(failure, work) {
  try {
    return await work();
  } catch (error) {
    step = undefined;
    tell({ failure });
    throw error;
  }
}

async function download() {
  const load = (/** @type {string} */ name) => import(`./${name}.js`);
  /** @type {{ sizes: Record<string, number> }} */
  const { sizes } = await load("sizes");
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let arrived = 0;
  let watchdog = 0;

  /** @param {string} name */
  async function unpacked(name) {
    const { body } = await fetch(name);
    const counter = new TransformStream({
      transform(chunk, next) {
        arrived += chunk.length;
        tell({ progress: arrived / total });
        clearTimeout(watchdog);
        if (arrived < total) watchdog = setTimeout(tell, STALLED_MS, { failure: "download" });
        next.enqueue(chunk);
      },
    });
    // This also refuses a file that is cut short or damaged, and a host's error page.
    const stream = body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  }

  return Promise.all([
    unpacked("python.bin"),
    unpacked("stdlib.bin"),
    unpacked("app.bin"),
    fetch("pyodide-lock.json").then((response) => response.json()),
    load("pyodide"),
    load("pyodide.asm"),
  ]);
}

/** Write an uncompressed zip's files under /app, ten times as fast as Python would.
 * @param {Bytes} zip @param {Pyodide["FS"]} files */
function unzip(zip, files) {
  const headers = new DataView(zip.buffer);
  for (let at = 0; headers.getUint32(at) === FILE_HEADER; ) {
    const data = at + 30 + headers.getUint16(at + 26, true);
    const path = `/app/${new TextDecoder().decode(zip.subarray(at + 30, data))}`;
    at = data + headers.getUint32(at + 18, true);
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, zip.subarray(data, at));
  }
}

async function loadPython() {
  const [wasm, stdlib, app, lock, loader, runtime] = await attempt("download", download);
  return attempt("browser", async () => {
    // Pyodide would fetch these two itself, and wait for ever if either failed.
    globalThis.fetch = async () => new Response(stdlib);
    WebAssembly.instantiateStreaming = (_, imports) =>
      attempt("browser", () => WebAssembly.instantiate(wasm, imports));
    /** @type {Pyodide} */
    const pyodide = await loader.loadPyodide({
      indexURL: "./",
      lockFileContents: lock,
      createPyodideModule: runtime.default,
    });
    unzip(app, pyodide.FS);
    pyodide.runPython("import sys; sys.path.append('/app')");
    return pyodide;
  });
}

/** @param {Pyodide} pyodide @param {Page} page */
function runFrame(pyodide, page) {
  obeyed += requests.length;
  const any = requests.length > 0;
  const asked = pyodide.toPy(requests.splice(0));
  const answer = page.frame(asked);
  const frame = answer.toJs({ dict_converter: Object.fromEntries });
  asked.destroy();
  answer.destroy();
  if (any || Object.keys(frame).length) tell({ ...frame, obeyed });
  const rest = page.rest();
  if (rest !== undefined) stepIn(rest * 1000);
}

loadPython().then((pyodide) =>
  attempt("fault", async () => {
    const { start } = pyodide.pyimport("pocket_patience.web.inside.start");
    const page = start(pyodide.toPy(await stored));
    step = () => attempt("fault", async () => runFrame(pyodide, page));
    step();
  }),
);
