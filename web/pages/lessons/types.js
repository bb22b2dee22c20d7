/** @import { FurikoScene } from "furiko" */
/** @import { StampedGesture } from "furiko/engine" */
/** @import { Source } from "furiko/export" */
/** @import { Translate } from "../common/i18n.js" */
/** @import { Settings } from "./fields.js" */
/** @import { Player } from "./player.js" */

/**
 * @typedef {object} Lesson What each folder's lesson.js exports.
 * @property {Translate} translate Has "title", "first", "second" and "try".
 * @property {string} STYLE CSS that applies while the lesson is open.
 * @property {(name: string, signal: AbortSignal) => Promise<Visit>} open The signal aborts when the
 *   visitor leaves. `experiment` in experiment.js makes this for most lessons.
 */

/**
 * @typedef {object} Visit An open lesson.
 * @property {Player} player
 * @property {() => unknown} figures A template.
 * @property {() => unknown} [settings] A template for the page's margin.
 * @property {() => void} share Copies its link.
 * @property {() => Omit<Source, "name">} source The present run, for export.
 */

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
 * @typedef {object} Apparatus What a player plays.
 * @property {FurikoScene} [scene] Where the visitor's touches become part of the run.
 * @property {(settings: Settings, gestures: readonly StampedGesture[]) => Run} start Shows a new
 *   run. The caller disposes of it.
 */

export {};
