// dist/mujoco/: MuJoCo for the studio, which fetches it only to read an MJCF model.
import fs from "node:fs";
import path from "node:path";
import { run } from "../toolchain/process.js";
import { DIST, ROOT } from "./paths.js";

const SOURCE = path.join(ROOT, "node_modules/@mujoco/mujoco");

/** MuJoCo's files are copied as they ship. Its script gets a first line, which hides the global `Function`. */
export function buildMujoco() {
  const { version } = JSON.parse(fs.readFileSync(path.join(SOURCE, "package.json"), "utf8"));
  const notice =
    `MuJoCo ${version}, by Google DeepMind, under the Apache License 2.0 (see licence.txt). Its\n` +
    "source, and the notices of the libraries in it: https://github.com/google-deepmind/mujoco\n" +
    "Furiko adds the import below, so that it runs without 'unsafe-eval'.";
  const folder = path.join(DIST, "mujoco");
  fs.mkdirSync(folder, { recursive: true });
  run(process.execPath, ["scripts/build/mujoco-glue.js", path.join(folder, "glue.js")]);
  const script = fs.readFileSync(path.join(SOURCE, "mujoco.js"), "utf8");
  fs.writeFileSync(
    path.join(folder, "mujoco.js"),
    `/*! ${notice} */\nimport { Function } from "./glue.js";\n${script}`,
  );
  fs.copyFileSync(path.join(SOURCE, "mujoco.wasm"), path.join(folder, "mujoco.wasm"));
  fs.copyFileSync(
    path.join(ROOT, "scripts/build/licences/apache-2.0.txt"),
    path.join(folder, "licence.txt"),
  );
}

/**
 * For a worker in dist/pages/, where no import map can say where MuJoCo is: the importer is bundled
 * with it, and takes this copy.
 * @type {import("esbuild").Plugin}
 */
export const importerWithMujoco = {
  name: "importer-with-mujoco",
  setup(build) {
    build.onResolve({ filter: /^furiko\/import$/ }, () => ({
      path: path.join(ROOT, "web/tools/import/index.js"),
    }));
    build.onResolve({ filter: /^@mujoco\/mujoco$/ }, () => ({
      path: "../mujoco/mujoco.js",
      external: true,
    }));
  },
};
