import * as esbuild from "esbuild";
import { packInterpreter } from "./interpreter.js";
import { DIST, ENTRIES, ROOT } from "./paths.js";

/**
 * The platform decodes text. Of encoding-japanese only the detector is used, and its converters'
 * tables would cost a homepage 35 KB.
 * @type {esbuild.Plugin}
 */
const withoutConverters = {
  name: "without-converters",
  setup(build) {
    const filter = /encoding-japanese.src.(encoding-convert|kana-case-table)\.js$/;
    build.onLoad({ filter }, () => ({ contents: "", loader: "empty" }));
  },
};

/**
 * Runs esbuild with the settings that every bundle shares.
 * @param {esbuild.BuildOptions} options
 */
export function bundle(options) {
  return esbuild.build({
    absWorkingDir: ROOT,
    outdir: DIST,
    bundle: true,
    format: "esm",
    // Safari 15 cannot run the engine, but must get far enough to say so.
    target: ["es2022", "safari15"],
    minify: true,
    legalComments: "none",
    logLevel: "warning",
    ...options,
    plugins: [...(options.plugins ?? []), packInterpreter(), withoutConverters],
    metafile: true,
  });
}

/**
 * Keeps the package's entries out of a bundle, so that a page loads each of them once.
 * @param {string} prefix The way from the bundle's folder to dist/.
 * @returns {esbuild.Plugin}
 */
export function linkEntries(prefix) {
  return {
    name: "link-entries",
    setup(build) {
      build.onResolve({ filter: /^(furiko(\/|$)|#[\w-]+$)/ }, ({ path }) => {
        const entry = ENTRIES.find(({ specifier }) => specifier === path);
        return entry && { path: `${prefix}${entry.name}.js`, external: true };
      });
    },
  };
}
