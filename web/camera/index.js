// furiko/camera: photo and camera maths, with no DOM.
export { coverCrop } from "./crop.js";
export { readFspy, readFspyProject } from "./fspy.js";
export { photoFov } from "./photo-fov.js";
export { floorPoint, fovFromFocalLength, pixelRay, projectPoint } from "./projection.js";

/** @typedef {import("./projection.js").Camera} Camera */
