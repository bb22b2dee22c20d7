// `furiko/export`: a run as CSV, PNG or GIF. docs/libraries.md is its reference.
export { DEFAULT_INTERVAL, comparisonLines, csvLines, stepsIn, stepsWithin } from "./csv.js";
export { csvFile, gifFile, pngFile } from "./files.js";
export { runPaced } from "./pace.js";
export { lengthSoFar, sceneSource } from "./scene-source.js";

/** @typedef {import("./files.js").Job} Job */
/** @typedef {import("./files.js").Picture} Picture */
/** @typedef {import("./files.js").Source} Source */
