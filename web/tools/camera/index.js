// furiko/camera: photo and camera maths, with no DOM.
export { calibrateFromEdges, calibrateFromRectangle } from "./calibrate.js";
export * from "./checked.js";
export { InputError } from "./checks.js";
export { readLensTags } from "./exif.js";
export { calibrateFromPhoto } from "./from-photo.js";
export { isFspyProject, readFspy, readFspyProject } from "./fspy.js";
export { photoFov } from "./photo-fov.js";
export { decodeText } from "./text.js";
export * as vector from "../../engine/geometry.js";

/** @typedef {import("./calibrate.js").Calibration} Calibration */
/** @typedef {import("./calibrate.js").CalibrationOptions} CalibrationOptions */
/** @typedef {import("./calibrate.js").Edge} Edge */
/** @typedef {import("../../scene/crop.js").Rect} Rect */
/** @typedef {import("./from-photo.js").Light} Light */
/** @typedef {import("./from-photo.js").PhotoCalibration} PhotoCalibration */
/** @typedef {import("./photo-fov.js").KnownFov} KnownFov */
/** @typedef {import("./photo-fov.js").UnknownFov} UnknownFov */
/** @typedef {import("../../scene/projection.js").Camera} Camera */
/** @typedef {import("../../scene/projection.js").Pixel} Pixel */
/** @typedef {import("../../scene/projection.js").Size} Size */
/** @typedef {import("../../engine/geometry.js").Vector} Vector */
/** @typedef {import("../../engine/geometry.js").VectorLike} VectorLike */
/** @typedef {import("./world.js").UpAxis} UpAxis */
