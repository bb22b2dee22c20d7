// The photo with the running rig, and over it whatever the present step edits.
import { html, nothing, svg } from "lit-html";
import { createRef, ref } from "lit-html/directives/ref.js";
import { translate } from "../messages/index.js";
import { sceneAttributes } from "../model/attributes.js";
import { areaOverlay } from "./area.js";
import { floorOverlay } from "./floor.js";
import { handles, placeOn } from "./handles.js";
import { magnifier } from "./magnifier.js";
import { rigOverlay } from "./rig.js";
import { scene } from "./scene.js";
import { isDrawing, thingsOverlay } from "./things.js";

/** @import { Solution } from "../model/solve.js" */
/** @import { Studio } from "../studio.js" */
/** @import { Line, Overlay } from "./types.js" */

/** It only shows the rig: presses and keys are for the handles, which lie on the photo's pixels. */
const AS_A_PICTURE = { inert: "", controls: "none", idle: "hold", fit: "cover" };

/** @type {import("lit-html/directives/ref.js").Ref<HTMLImageElement>} */
const image = createRef();

/** @type {(studio: Studio, solution: Solution) => Overlay} */
function overlayOf(studio, solution) {
  const { store } = studio;
  if (store.project.step === "floor") return floorOverlay(store, solution);
  if (store.project.step !== "rig") return { lines: [], handles: [], labels: [] };
  if (isDrawing(store)) return thingsOverlay(studio, solution);
  return (studio.rig?.roams ? areaOverlay : rigOverlay)(studio, solution);
}

/** @type {import("../panels/parts.js").PhotoView} */
export function stage(studio, solution) {
  const { project } = studio.store;
  const { photo, calibration } = solution;
  const urls = studio.pictures.urlsOf({ ...project, recording: null });
  const attributes = sceneAttributes({ ...project, otherAttributes: {} }, solution, urls);
  const overlay = overlayOf(studio, solution);
  const magnified = handles.magnifiedIn(overlay);
  const isUnfitted =
    project.step === "floor" && project.method !== "imported" && !calibration?.camera;
  return html`<div class="stage" .style=${`--aspect: ${photo.width / photo.height}`}>
      <img src=${urls.photo ?? nothing} alt=${translate("photo.alt")} ${ref(image)} />
      <div class="scene ${magnified || isUnfitted ? "unseen" : ""}">
        ${scene(studio, { ...attributes, ...AS_A_PICTURE }, (shown) => learnFront(studio, shown))}
      </div>
      <svg class="lines" viewBox="0 0 ${photo.width} ${photo.height}" aria-hidden="true">
        ${paths(overlay.lines)}
      </svg>
      <div class="labels" aria-hidden="true">
        ${overlay.labels.map(
          ({ kind, text, pixel }) =>
            html`<span class=${kind} .style=${placeOn(photo, pixel)}>${text}</span>`,
        )}
      </div>
      ${handles.view(photo, overlay)}
    </div>
    ${magnified && image.value ? magnifier(image.value, photo, magnified, overlay.lines) : nothing}`;
}

/** One path for each kind, over a dark halo that shows it on any photo. @param {Line[]} lines */
function paths(lines) {
  /** @param {Line} line */
  const trace = ({ points, isClosed }) =>
    `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}${isClosed ? "Z" : ""}`;
  return [...new Set(lines.map(({ kind }) => kind))].map((kind) => {
    const d = lines
      .filter((line) => line.kind === kind)
      .map(trace)
      .join("");
    return svg`<path class="halo ${kind}" d=${d} /><path class=${kind} d=${d} />`;
  });
}

/**
 * A model keeps the heading that CAD gave it. Only its drawing can tell which side is the front.
 * @param {Studio} studio
 * @param {import("furiko").FurikoScene} scene One that shows the project's rig.
 */
async function learnFront(studio, scene) {
  const { rig, store } = studio;
  await scene.ready.catch(() => {});
  if (!rig || rig !== studio.rig || scene.simulation?.rig !== rig || scene.front === null) return;
  // The scene likes a view a little from the side, but here the rig stands square to the room.
  const front = 90 * Math.round(scene.front / 90) + 0;
  if (front !== store.project.front) store.amend({ front });
}
