// Types that the element's modules share.

/** @import { Camera, Pixel } from "../scene/projection.js" */
/** @import { Palette } from "../scene/colour.js" */
/** @import { Hand, Spot } from "./hand.js" */

/** @typedef {import("furiko/engine").Engine} Engine */
/** @typedef {import("furiko/engine").Simulation} Simulation */
/** @typedef {import("furiko/engine").Gesture} Gesture */

/**
 * Gives the gesture that leads a part to a pixel. `undo` takes back a drag that proves a flick.
 * @typedef {((pixel: Pixel) => Gesture) & { undo?: Gesture }} Lead
 */

/**
 * @typedef {object} OwnWords
 * @property {string} [armKeyHint] In place of `keyHint`, while the keyboard has the arm.
 * @property {(position: number) => string} [sent] Said as it is sent to a place,
 * @property {(position: number) => string} [arrived] and once it is there.
 */

/**
 * @typedef {object} Hooks What a rig's own code may add to its model.
 * @property {Record<"en" | "ja", Partial<import("./words.js").Words> & OwnWords>} [words]
 * @property {number} [knockShare] Of the engine's knock, that a flick gives.
 * @property {(hand: Hand, pixel: Pixel, part?: Spot) => Gesture | undefined} [tap] In place of a nudge.
 * @property {(hand: Hand, pixel: Pixel) => boolean} [covers] Whether its first link, being broad, does.
 * @property {(hand: Hand, start: Pixel, part: Spot) => Lead | undefined} [grab] In place of a pull.
 * @property {(hand: Hand, event: KeyboardEvent, chosen: number) => Gesture | undefined} [key] Asked first.
 * @property {(context: CanvasRenderingContext2D, camera: Camera, palette: Palette, simulation: Simulation, shown: { photo: unknown, overlay: boolean }) => void} [annotate]
 *   Draws over the rig.
 */

/** @typedef {import("../scene/parts.js").Model & Hooks} Model */

/**
 * `from` marks the gestures of a run that began upright, for a visitor who prefers reduced motion,
 * or so many seconds into a recording.
 * @typedef {import("furiko/engine").StampedGesture & { from?: "upright" | number }} StampedGesture
 */

/**
 * @callback Player Makes the run that plays one recording, or else adds to `problems` why it cannot.
 * @param {Engine} engine
 * @param {Simulation} simulation
 * @param {import("./run.js").RunListener} listener
 * @param {string[]} problems
 * @returns {import("./run.js").Run | undefined}
 */

/**
 * @typedef {object} Moment One instant of a recording.
 * @property {number[]} state
 * @property {(context: CanvasRenderingContext2D, camera: Camera, model: Model) => void} annotate
 *   Draws the prediction.
 * @property {(canvas: HTMLCanvasElement, language: "en" | "ja") => void} label Marks a snapshot.
 */

/**
 * @typedef {object} Playback
 * @property {boolean} playing False while the live rig has taken over.
 * @property {number} time s into the recording.
 * @property {number} duration s
 * @property {number} window s after which the prediction starts again.
 * @property {boolean} simulated Whether the log was not that of a real machine.
 * @property {{ hinges: number | null, slides: number | null }} error The prediction's RMS error, in
 *   radians and in metres; null for a kind of joint that the rig lacks.
 * @property {(time: number) => { state: number[], predicted: number[], inputs: number[] }} at
 */

/**
 * @typedef {object} Target What the pointer and the keyboard act on.
 * @property {() => import("./hand.js").Hand | undefined} hand Undefined while nothing runs.
 * @property {(gesture: Gesture, spot?: import("./hand.js").Spot, pointer?: { x: number, y: number }) => void} act
 * @property {(part: number | undefined) => void} choose Marks the keyboard's part.
 * @property {() => boolean} drives Whether the visitor works the motor.
 * @property {() => boolean} yieldsToScrolling Whether even a swipe from the rig scrolls the page.
 * @property {() => boolean} togglePause False where the page has its own controls.
 */

export {};
