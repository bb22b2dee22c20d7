import fs from "node:fs";
import * as esbuild from "esbuild";
import { metered } from "./meter.js";

/** @param {string} file A module. @returns A script whose value is that module's exports. */
async function asScript(file) {
  const { outputFiles } = await esbuild.build({
    entryPoints: [file],
    bundle: true,
    write: false,
    minify: true,
    target: "es2022",
    globalName: "exported",
  });
  return `(() => { ${outputFiles[0].text} return exported; })()`;
}

/**
 * Puts QuickJS's WebAssembly inside the script that imports it, with a meter of work added, and
 * likewise the code that runs inside it.
 * @returns {import("esbuild").Plugin}
 */
export const packInterpreter = () => ({
  name: "pack-interpreter",
  setup(build) {
    build.onLoad({ filter: /quickjs.*\.wasm$/ }, ({ path }) => ({
      contents: metered(fs.readFileSync(path)),
      loader: "base64",
    }));
    build.onLoad({ filter: /guest.index\.js$/ }, async ({ path }) => ({
      contents: await asScript(path),
      loader: "text",
    }));
    // Bundlers would look for the file that its script names, though it is never fetched.
    build.onLoad({ filter: /quickjs.*emscripten-module\.browser\.mjs$/ }, ({ path }) => ({
      contents: fs
        .readFileSync(path, "utf8")
        .replace(/\(new URL\("[\w-]+\.wasm",import\.meta\.url\)\)\.href|import\.meta\.url/g, '""'),
    }));
  },
});
