// For Node.js, in a folder that holds Pyodide and app.zip. Writes compiled.zip there.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

try {
  const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
  // A fixed hash seed makes the same sources give the same bytecode, and so the same version.
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  pyodide.unpackArchive(new Uint8Array(readFileSync("app.zip")), "zip", { extractDir: "/app" });
  pyodide.runPython("import sys; sys.path.append('/app')");
  pyodide.pyimport("pocket_patience.web.inside.precompile").precompile("/compiled.zip");
  writeFileSync("compiled.zip", pyodide.FS.readFile("/compiled.zip"));
} catch (error) {
  console.error(`${error}`); // Node.js would print the line, and Pyodide's is a megabyte long
  process.exitCode = 1;
}
