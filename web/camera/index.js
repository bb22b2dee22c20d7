// furiko/camera: photo and camera maths, with no DOM.
export { calibrateFromEdges, calibrateFromRectangle } from "./calibrate.js";
export { coverCrop } from "./crop.js";
export { readFspy, readFspyProject } from "./fspy.js";
export { photoFov } from "./photo-fov.js";
export { floorPoint, fovFromFocalLength, pixelRay, projectPoint } from "./projection.js";
export { cameraHeightFromLength, guessUpAxis, withUpAxis } from "./world.js";

/** @typedef {import("./projection.js").Camera} Camera */
/** @typedef {import("./calibrate.js").Calibration} Calibration */
/** @typedef {import("./calibrate.js").Edge} Edge */
