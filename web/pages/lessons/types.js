/** @import { FurikoScene } from "furiko" */
/** @import { Engine, Gesture, SimulationOptions } from "furiko/engine" */
/** @import { Source } from "../../export/files.js" */
/** @import { Steppable } from "../../export/replay.js" */
/** @import { Field, Settings } from "./fields.js" */

/**
 * A lesson's experiment, with no DOM. `advance` throws when it blows up. `follow` is told of a
 * gesture that the scene has already applied to its own simulation.
 * @typedef {Steppable & {
 *   timeStep: number, lastStep: number, follow?(gesture: Gesture): void, dispose(): void
 * }} Run
 */

/**
 * @typedef {object} View A lesson's figures.
 * @property {FurikoScene} [scene] Where the visitor can touch the rig.
 * @property {(settings: Settings) => Run} start Shows a new run. The caller disposes of it.
 * @property {() => void} draw
 * @property {() => string} [warning]
 * @property {() => Omit<Source, "name" | "gestures">} source The present run, for export.
 */

/**
 * @typedef {object} Surroundings
 * @property {HTMLElement} stage Takes the figures.
 * @property {Engine} engine
 * @property {() => void} invalidate Asks for a `draw`.
 * @property {AbortSignal} signal Aborts when the visitor leaves the lesson.
 */

/**
 * @typedef {object} Lesson What each folder's lesson.js exports.
 * @property {Field[]} FIELDS
 * @property {(settings: Settings) => SimulationOptions} [optionsOf] Of the rig that takes gestures.
 * @property {(surroundings: Surroundings) => Promise<View>} mount
 */

export {};
