import { FurikoScene } from "./scene-element.js";

export { FurikoScene };
export { attributesOf, parseAttribute } from "./attributes.js";

/** @typedef {import("./page-control.js").Control} Control */
/** @typedef {import("./types.js").Gesture} Gesture */
/** @typedef {import("./types.js").Playback} Playback */
/** @typedef {import("../engine/recording-file.js").RecordingFile} RecordingFile */
/** @typedef {import("./types.js").StampedGesture} StampedGesture */

if (globalThis.customElements && !customElements.get("furiko-scene")) {
  customElements.define("furiko-scene", FurikoScene);
}
