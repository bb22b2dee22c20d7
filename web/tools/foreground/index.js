// `furiko/foreground`: things in the photo that hide the rig. Only a tag that names one loads it.
export { FOREGROUND_LIMITS, FOREGROUND_VERSION, checkForeground, readForeground } from "./file.js";
export { fetchForeground } from "./foreground.js";
export { pickOut } from "./pick.js";

/** @typedef {import("./file.js").ForegroundFile} ForegroundFile */
/** @typedef {import("./file.js").Thing} Thing */
/** @typedef {import("./foreground.js").Foreground} Foreground */
