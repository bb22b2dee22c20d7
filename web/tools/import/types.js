/** @import { RigBody, RigMotor, RigShape } from "../../engine/rig-file.js" */

/**
 * What each format's reader is given.
 * @typedef {object} Context
 * @property {import("./files.js").ModelFiles} files
 * @property {import("./notes.js").Notes} notes
 * @property {import("./speeds.js").SpeedLimits} speeds
 * @property {import("./meshes/store.js").MeshStore} store
 * @property {import("./progress.js").Progress} progress
 * @property {string} [model] Which of an SDF world's.
 * @property {boolean} skipMissingMeshes
 * @property {boolean} [replacesMotors] Whether the caller names the motors, in place of the model's.
 */

/**
 * What it gives back.
 * @typedef {object} Reading
 * @property {string} [name]
 * @property {number[]} gravity
 * @property {RigShape[]} shapes
 * @property {RigBody[]} bodies Parents first.
 * @property {() => RigMotor[]} readMotors Throws where the model leaves a motor unclear, so it is
 *   called only if the caller names none.
 */

export {};
