// dist/two-wheeler-scene.js: the two-wheeler's model, and how a visitor sends it about.
import { drawFloorMarks } from "../../scene/floor-marks.js";
import { twoWheeler } from "../../scene/models/two-wheeler.js";
import { fitOut } from "../../scene/outfit.js";
import { gesturesFor } from "./gestures.js";
import { WORDS } from "./words.js";

/** @type {import("../rig-source.js").ModelMaker} */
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
