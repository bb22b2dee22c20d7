// `furiko/fit`: fits a rig to logs of the real machine, and makes recordings of them. No homepage loads it.
export { RECORDING_LIMITS, readRecording } from "../../engine/recording-file.js";
export { matchColumns } from "./columns.js";
export { fitRig } from "./fit.js";
export { PLOT_WORDS, plotSvg } from "./plot.js";
export { makeRecording } from "./recording.js";
export { reportHtml } from "./report-html.js";
export { describeNumber, describeReading } from "./rows.js";
export { LOG_LIMITS } from "./table.js";

/** @typedef {import("./types.js").Columns} Columns */
/** @typedef {import("./types.js").FitNumber} FitNumber */
/** @typedef {import("./types.js").FitProgress} FitProgress */
/** @typedef {import("./types.js").FitReport} FitReport */
/** @typedef {import("./types.js").LogFile} LogFile */
/** @typedef {import("./types.js").Plot} Plot */
/** @typedef {import("./types.js").Question} Question */
/** @typedef {import("./types.js").Reading} Reading */
/** @typedef {import("./types.js").Reason} Reason */
