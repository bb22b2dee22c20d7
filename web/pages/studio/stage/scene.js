// A <furiko-scene> in a template.
import { InputError } from "furiko/camera";
import { html } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { fitsPhoto } from "../model/framing.js";
import { playableRecording } from "../panels/recording.js";

/** @import { FurikoScene } from "furiko" */
/** @import { Studio } from "../studio.js" */

/** The host page's business, not the scene's. */
const OF_THE_PAGE = ["id", "class", "style"];

/**
 * The project's rig in its colours.
 * @param {Studio} studio
 * @param {Record<string, string>} attributes
 * @param {(scene: FurikoScene) => unknown} [onShown] Called after each rendering.
 */
export function scene(studio, attributes, onShown) {
  const { rig, store } = studio;
  const style = Object.entries(store.project.styles).map((property) => property.join(": "));
  /** @param {Element} [element] */
  function dress(element) {
    const scene = /** @type {FurikoScene | undefined} */ (element);
    if (!scene) return;
    // A strict policy would not let the scene fetch a `blob:` address, so it gets the loaded files.
    const { recording, ...ofRig } = attributes;
    const { rig: address, ...others } = ofRig;
    const isStored = address?.startsWith("blob:");
    if (isStored && !rig) return;
    const rigFile = (isStored && rig) || null;
    if (scene.rigFile !== rigFile) scene.rigFile = rigFile;
    const recordingFile = (recording && playableRecording(studio)?.file) || null;
    if (scene.recordingFile !== recordingFile) scene.recordingFile = recordingFile;
    setAttributes(scene, isStored ? others : ofRig);
    onShown?.(scene);
  }
  /** @param {CustomEvent<Error>} event */
  function report({ detail }) {
    // That the camera misses the rig has a warning of its own, which goes when the rig is back.
    if (store.solution && !fitsPhoto(store.solution.photo, studio.rigBounds)) return;
    studio.report(new InputError("scene", undefined, { cause: detail?.message }));
  }
  return html`<furiko-scene
    .style=${style.join(";")}
    @error=${report}
    ${ref(dress)}
  ></furiko-scene>`;
}

/**
 * These and no others. A pasted tag may bring any, so a template cannot list them.
 * @type {(scene: Element, attributes: Record<string, string>) => void}
 */
function setAttributes(scene, attributes) {
  for (const name of new Set([...scene.getAttributeNames(), ...Object.keys(attributes)])) {
    if (OF_THE_PAGE.includes(name) || scene.getAttribute(name) === attributes[name]) continue;
    if (name in attributes) scene.setAttribute(name, attributes[name]);
    else scene.removeAttribute(name);
  }
}
