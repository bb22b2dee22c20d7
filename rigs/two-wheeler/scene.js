// dist/two-wheeler-scene.js: the two-wheeler's model, and how a visitor sends it about.
import { drawFloorMarks } from "./floor-marks.js";
import { twoWheeler } from "./parts.js";
import { fitOut } from "../../web/scene/outfit.js";
import { gesturesFor } from "./gestures.js";
import { WORDS } from "./words.js";

/** @type {import("../../web/element/rig-source.js").ModelMaker} */
export function modelOf(simulation) {
  const { outline, ...model } = twoWheeler(simulation);
  return {
    ...fitOut(model),
    ...gesturesFor(outline),
    annotate: (context, camera, palette, run, { photo, overlay }) =>
      drawFloorMarks(context, camera, palette, run, overlay || !photo),
    words: WORDS,
  };
}
