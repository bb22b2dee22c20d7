// This folder holds what URDF and SDF share: both describe links that joints connect, and both may
// hold the tags of Gazebo and ros2_control.

/** @typedef {import("../types.js").Context & { values: import("./values.js").Values }} LinkageContext */

/**
 * A statement that a joint has a motor.
 * @typedef {object} Drive
 * @property {string} joint
 * @property {import("../xml.js").Tag} tag
 * @property {number} [limit] Its own, which may be stricter than the joint's effort.
 * @property {import("../../../engine/rig-file.js").RigMotor} [motor] Where it states a whole motor.
 * @property {boolean} isServo Whether it is told a position or a speed, and not a force.
 */

export {};
