import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = path.join(ROOT, "dist");

/**
 * The bundles that load each other: the name that source imports, its source, and its file in dist/.
 * A whole one holds what it imports from the rigs' folders, so that a page makes one request for it.
 */
export const ENTRIES = [
  { specifier: "furiko/engine", source: "web/engine/index.js", name: "engine" },
  { specifier: "#core", source: "web/engine/core.js", name: "core" },
  { specifier: "#trees", source: "web/engine/trees.js", name: "trees" },
  { specifier: "#rig-files", source: "web/engine/rig-files.js", name: "rig-files", isWhole: true },
  { specifier: "#gallery", source: "rigs/gallery.js", name: "gallery", isWhole: true },
  { specifier: "#any-rig", source: "web/element/any-rig/index.js", name: "any-rig" },
  { specifier: "#rig-fetch", source: "web/element/rig-fetch.js", name: "rig-fetch" },
  { specifier: "#player", source: "web/element/player/index.js", name: "player" },
  { specifier: "#two-wheeler", source: "rigs/two-wheeler/dynamics.js", name: "two-wheeler" },
  {
    specifier: "#two-wheeler-scene",
    source: "rigs/two-wheeler/scene.js",
    name: "two-wheeler-scene",
  },
  { specifier: "furiko/camera", source: "web/tools/camera/index.js", name: "camera" },
  { specifier: "furiko/foreground", source: "web/tools/foreground/index.js", name: "foreground" },
  { specifier: "furiko/fit", source: "web/tools/fit/index.js", name: "fit" },
  { specifier: "furiko/import", source: "web/tools/import/index.js", name: "import" },
  { specifier: "furiko/export", source: "web/tools/export/index.js", name: "export" },
  { specifier: "furiko/challenge", source: "web/tools/challenge/index.js", name: "challenge" },
  { specifier: "furiko/text", source: "web/tools/text/index.js", name: "text" },
  { specifier: "furiko/analysis", source: "web/engine/analysis.js", name: "analysis" },
  { specifier: "furiko", source: "web/element/index.js", name: "furiko", isWhole: true },
];
