// Projects marked on a photo whose true camera is known.
import { projectPoint } from "../../../../web/tools/camera/index.js";
import { withPhoto } from "../../../../web/pages/studio/model/changes.js";
import { NEW_PROJECT } from "../../../../web/pages/studio/model/project.js";
import { posedCamera } from "../../tools/camera/fixtures.js";

export const TRUTH = posedCamera({
  heading: 60,
  pitch: 22,
  roll: 2,
  cameraHeight: 1.4,
  verticalFov: 55,
});
export const PHOTO = { id: "photo-1", name: "lab.jpg", width: 1600, height: 1200, exif: null };
export const pixelOf = (...point) => projectPoint(TRUTH, point);

/** 1.2 m along its first side, and 0.9 m along the next. */
export const rectangleAt = (z) =>
  [
    [0.8, 2],
    [2, 2],
    [2, 2.9],
    [0.8, 2.9],
  ].map(([x, y]) => pixelOf(x, y, z));

export const marked = (changes = {}) => ({
  ...withPhoto(NEW_PROJECT, PHOTO),
  corners: rectangleAt(0),
  cameraHeight: 1.4,
  ...changes,
});
