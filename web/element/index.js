import { FurikoScene } from "./scene-element.js";

export { FurikoScene };

/** @typedef {import("./types.js").Gesture} Gesture */
/** @typedef {import("./types.js").StampedGesture} StampedGesture */

if (globalThis.customElements && !customElements.get("furiko-scene")) {
  customElements.define("furiko-scene", FurikoScene);
}
