// Turns files into the parts of a single HTML file.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

export const ROOT = new URL("..", import.meta.url);

/** @param {string} name from the project's folder */
export const pathOf = (name) => fileURLToPath(new URL(name, ROOT));

/** @param {string} name */
export const textOf = (name) => readFileSync(pathOf(name), "utf8");

/** @type {(name: string, text: string) => string} */
export const part = (name, text) => `<script type="text/plain" id="part-${name}">${text}</script>`;

/**
 * A module with all that it imports, as one script.
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
export async function scriptOf(entry, options) {
  const common = { bundle: true, minify: true, target: "es2022", external: ["node:*", "ws"] };
  const built = await build({ entryPoints: [pathOf(entry)], ...common, ...options, write: false });
  return built.outputFiles[0].text;
}

/**
 * All that the worker needs.
 * @param {Uint8Array} library a zip of Python modules
 * @param {string} setup Python code whose value is the function that answers the page
 */
export async function pythonParts(library, setup) {
  const packed = (/** @type {Uint8Array} */ bytes) =>
    gzipSync(bytes, { level: 9 }).toString("base64");
  const pyodide = (/** @type {string} */ name) =>
    readFileSync(pathOf(`node_modules/pyodide/${name}`));
  const worker = await scriptOf("src/eightqueens/page/offline/worker.js", { format: "esm" });
  const { info } = JSON.parse(pyodide("pyodide-lock.json").toString());
  return [
    part("lock", JSON.stringify({ info, packages: {} })),
    part("setup", setup),
    part("runtime", packed(pyodide("pyodide.asm.mjs"))),
    part("wasm", packed(pyodide("pyodide.asm.wasm"))),
    part("library", packed(library)),
    // Last, so that a file that was cut short fails to start, and says so.
    part("worker", Buffer.from(worker).toString("base64")),
  ].join("\n");
}
