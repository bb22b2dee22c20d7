// How the sandbox's interpreter, and the code that runs inside it, get into a bundle.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";
import { ROOT } from "./paths.js";

/** Kept in build/, since metering takes seconds. @param {string} file WebAssembly. */
async function meteredOnce(file) {
  const hash = createHash("sha256").update(fs.readFileSync(file));
  for (const input of ["scripts/build/meter.js", "node_modules/binaryen/package.json"]) {
    hash.update(fs.readFileSync(join(ROOT, input)));
  }
  const kept = join(ROOT, "build", `quickjs-${hash.digest("hex").slice(0, 16)}.wasm`);
  if (!fs.existsSync(kept)) {
    const { metered } = await import("./meter.js");
    fs.mkdirSync(join(ROOT, "build"), { recursive: true });
    fs.writeFileSync(`${kept}.part`, metered(fs.readFileSync(file)));
    fs.renameSync(`${kept}.part`, kept);
  }
  return fs.readFileSync(kept);
}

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
    build.onLoad({ filter: /quickjs.*\.wasm$/ }, async ({ path }) => ({
      contents: await meteredOnce(path),
      loader: "base64",
    }));
    build.onLoad({ filter: /guest.index\.js$/ }, async ({ path }) => ({
      contents: await asScript(path),
      loader: "text",
    }));
    // Users' bundlers would look for the file that its script names, though it is never fetched.
    build.onLoad({ filter: /quickjs.*emscripten-module\.browser\.mjs$/ }, async ({ path }) => {
      const define = { "import.meta.url": '""' };
      return { contents: (await esbuild.transform(fs.readFileSync(path), { define })).code };
    });
  },
});
