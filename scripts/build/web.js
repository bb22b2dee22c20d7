// Bundles web/ into dist/. Logs go to standard error, which leaves `npm pack --json` intact.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { bundle, linkEntries } from "./bundle.js";
import { buildDeclarations } from "./declarations.js";
import { buildManifest } from "./manifest.js";
import { buildManual } from "./manual.js";
import { NOTICES_FILE, noticesFor } from "./notices.js";
import { buildOffline } from "./offline.js";
import { buildPages, buildStudioWorker } from "./pages.js";
import { DIST, ENTRIES, ROOT } from "./paths.js";
import { shrink } from "./shrink.js";
import { buildSource } from "./source.js";
import { trimShaders, trimThree } from "./trim-three.js";

/** @import { Metafile } from "esbuild" */

/** @param {string} output As esbuild names it. */
const inDist = (output) => output.replace(/^dist\//, "");

/**
 * A file of dist/ and all the chunks that it may load.
 * @param {string} file
 * @param {Metafile["outputs"]} outputs
 */
function withChunks(file, outputs) {
  const found = new Set([`dist/${file}`]);
  for (const output of found) {
    for (const { path, external } of outputs[output]?.imports ?? []) if (!external) found.add(path);
  }
  return [...found].map(inDist);
}

/** @param {(typeof ENTRIES)[number]} entry */
async function buildEntry({ source, name, isWhole }) {
  const { metafile } = await bundle({
    entryPoints: { [name]: source },
    splitting: !isWhole,
    // It finds its WebAssembly beside its own script, and is installed with the package.
    external: ["@mujoco/mujoco"],
    // Modules are always read as UTF-8, and escapes would swell the engine's binary.
    charset: "utf8",
    chunkNames: `${name}-[name]-[hash]`,
    banner: { js: `/*! Furiko, MIT licence. Notices: ${NOTICES_FILE} */` },
    plugins: [linkEntries("./"), ...(name === "furiko" ? [trimThree(), trimShaders()] : [])],
  });
  return metafile;
}

function copyAssets() {
  fs.cpSync(path.join(ROOT, "assets"), path.join(DIST, "assets"), { recursive: true });
  for (const rig of fs.readdirSync(path.join(ROOT, "rigs"))) {
    const picture = path.join(ROOT, "rigs", rig, "picture.webp");
    if (fs.existsSync(picture)) fs.copyFileSync(picture, path.join(DIST, `assets/rig-${rig}.webp`));
  }
}

export async function buildWeb() {
  fs.rmSync(DIST, { recursive: true, force: true });
  copyAssets();

  // These two serve where modules do not load.
  const standIn = { in: "web/pages/embed/stand-in.js", out: "pages/embed-stand-in" };
  const sheet = { in: "web/element/furiko.css", out: "furiko" };
  await bundle({ entryPoints: [standIn, sheet], format: "iife" });
  const metafiles = await Promise.all([
    ...ENTRIES.map(buildEntry),
    buildPages(),
    buildStudioWorker(),
  ]);
  const outputs = Object.assign({}, ...metafiles.map((metafile) => metafile.outputs));

  // What a site has to host for each use; the studio's zip and `furiko copy` read it.
  const hosted = {
    element: [
      ...withChunks("furiko.js", outputs),
      "engine.js",
      "core.js",
      "furiko.css",
      NOTICES_FILE,
    ],
    trees: ["trees.js", "rig-files.js", "any-rig.js", "rig-fetch.js"],
    "two-wheeler": ["two-wheeler.js", "two-wheeler-scene.js"],
    recording: ["player.js", "rig-fetch.js"],
    foreground: withChunks("foreground.js", outputs),
    camera: withChunks("camera.js", outputs),
    embed: [
      "embed.html",
      "pages/embed.css",
      `${standIn.out}.js`,
      ...withChunks("pages/embed.js", outputs),
    ],
  };
  fs.writeFileSync(path.join(DIST, "files.json"), `${JSON.stringify(hosted, null, 2)}\n`);
  const forTags = [...hosted.element, ...hosted.trees, ...hosted["two-wheeler"], "player.js"];
  for (const file of forTags.filter((name) => name.endsWith(".js"))) await shrink(file);

  const notices = noticesFor(metafiles);
  fs.writeFileSync(path.join(DIST, NOTICES_FILE), notices);
  await buildOffline(notices);
  buildManual();
  buildSource();
  await buildDeclarations();
  await buildManifest();
  console.error("Built dist/");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildWeb();
