// An ESLint rule: imports run one way, and pages use only the package's public entries.
import path from "node:path";
import { ROOT } from "../build/paths.js";

/**
 * What each folder may import besides itself: folders, which end in a slash, and entries of the
 * package. "furiko/*" is any entry. A file belongs to the first folder that holds it.
 * @type {Record<string, string[]>}
 */
const LAYERS = {
  "web/pages/common/": ["furiko", "furiko/*"],
  "web/pages/": ["furiko", "furiko/*"],
  "web/tools/challenge/": [
    "rigs/",
    "web/engine/",
    "furiko/analysis",
    "furiko/engine",
    "furiko/text",
  ],
  "web/tools/text/": ["web/engine/"],
  "web/tools/export/": ["web/scene/", "furiko", "furiko/engine"],
  "web/tools/foreground/": ["web/scene/", "web/engine/", "#wasm/outline"],
  "web/tools/fit/": ["web/engine/", "furiko/engine", "furiko/text", "#wasm/fit"],
  "web/tools/import/": ["web/engine/", "furiko/engine"],
  "web/tools/camera/": [
    "web/scene/crop.js",
    "web/scene/projection.js",
    "web/engine/",
    "furiko/engine",
    "#wasm/marks",
    "#wasm/vision",
  ],
  "web/element/": [
    "rigs/",
    "web/scene/",
    "web/engine/geometry.js",
    "web/engine/json.js",
    "web/engine/recording-file.js",
    "web/engine/text.js",
    "furiko/camera",
    "furiko/engine",
    "furiko/foreground",
  ],
  "web/scene/": ["web/engine/geometry.js", "furiko/engine", "three", "three/*"],
  "web/engine/": ["rigs/", "#wasm/*"],
  "rigs/": ["web/element/", "web/engine/", "web/scene/", "furiko/engine", "#wasm/*"],
};

/** Other packages are anyone's to use. */
const GOVERNED = /^(furiko|three|#wasm)(\/|$)/;

/** @type {(pattern: string, target: string) => boolean} */
const matches = (pattern, target) =>
  /[/*]$/.test(pattern) ? target.startsWith(pattern.replace("*", "")) : target === pattern;

/** @type {import("eslint").Rule.RuleModule} */
export const layers = {
  meta: { type: "problem", schema: [] },
  create(context) {
    const file = path.relative(ROOT, context.filename).replaceAll(path.sep, "/");
    const folder = Object.keys(LAYERS).find((folder) => file.startsWith(folder));

    /** @type {(specifier: unknown, loc: any) => void} */
    function check(specifier, loc) {
      if (typeof specifier !== "string") return;
      const isFile = /^[./]/.test(specifier);
      if (!isFile && !GOVERNED.test(specifier)) return;
      const target = isFile ? path.posix.join(path.posix.dirname(file), specifier) : specifier;
      const allowed = folder ? [folder, ...LAYERS[folder]] : [];
      if (allowed.some((pattern) => matches(pattern, target))) return;
      const message = folder
        ? `${folder} may not import ${target}, only ${allowed.join(", ")}.`
        : "This folder has no layer; give it one in scripts/lint/layers.js.";
      context.report({ loc, message });
    }

    return {
      "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration": (
        /** @type {any} */ { source },
      ) => check(source?.value ?? source?.quasis?.[0].value.cooked, source?.loc),
      // Types count too.
      Program() {
        for (const { value, loc } of context.sourceCode.getAllComments()) {
          const found = value.matchAll(/(?:@import [^"]+ from |\bimport\()"([^"]+)"/g);
          for (const [, specifier] of found) check(specifier, loc);
        }
      },
    };
  },
};
