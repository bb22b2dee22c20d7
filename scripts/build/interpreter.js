import fs from "node:fs";
import { metered } from "./meter.js";

/**
 * Puts QuickJS's WebAssembly inside the script that imports it, with a meter of work added.
 * @returns {import("esbuild").Plugin}
 */
export const packInterpreter = () => ({
  name: "pack-interpreter",
  setup(build) {
    build.onLoad({ filter: /quickjs.*\.wasm$/ }, ({ path }) => ({
      contents: metered(fs.readFileSync(path)),
      loader: "base64",
    }));
    // Bundlers would look for the file that its script names, though it is never fetched.
    build.onLoad({ filter: /quickjs.*emscripten-module\.browser\.mjs$/ }, ({ path }) => ({
      contents: fs
        .readFileSync(path, "utf8")
        .replace(/\(new URL\("[\w-]+\.wasm",import\.meta\.url\)\)\.href|import\.meta\.url/g, '""'),
    }));
  },
});
