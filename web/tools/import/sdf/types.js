/**
 * @typedef {import("../linkage/types.js").LinkageContext & {
 *   frames: import("./frames.js").Frames,
 *   shapes: import("../linkage/shapes.js").ShapeReader,
 *   control: import("../linkage/ros2-control.js").Ros2Control,
 * }} SdfContext
 */

export {};
