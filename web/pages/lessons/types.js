/** @import { FurikoScene } from "furiko" */
/** @import { Engine, SimulationOptions, StampedGesture } from "furiko/engine" */
/** @import { Source } from "furiko/export" */
/** @import { Field, Settings } from "./fields.js" */

/**
 * @typedef {object} Run A lesson's experiment, with no DOM.
 * @property {number} steps
 * @property {number} time s
 * @property {number} timeStep
 * @property {number} lastStep
 * @property {(steps: number) => void} advance Throws when it blows up. It may take none yet.
 * @property {() => void} dispose
 */

/**
 * @typedef {object} View A lesson's figures.
 * @property {FurikoScene} [scene] Where the visitor can touch the rig.
 * @property {HTMLElement} [bench] Takes the settings and the warning, to keep them beside the rig.
 * @property {(settings: Settings, gestures: readonly StampedGesture[]) => Run} start Shows a new
 *   run. The caller disposes of it.
 * @property {() => void} draw
 * @property {() => string} [warning]
 * @property {(gestures: readonly StampedGesture[]) => Omit<Source, "name">} source The present run.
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
 * @property {(settings: Settings) => number} [lastStepOf] Where that rig's run has an end.
 * @property {(surroundings: Surroundings) => Promise<View>} mount
 */

/**
 * @typedef {object} OwnVisit What it exports instead, if it keeps its own form and address.
 * @property {(signal: AbortSignal) => Promise<void>} visit
 */

export {};
