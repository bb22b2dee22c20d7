// Types that the element's modules share.

/** @typedef {import("furiko/engine").Engine} Engine */
/** @typedef {import("furiko/engine").Simulation} Simulation */
/** @typedef {import("furiko/engine").Gesture} Gesture */

/**
 * `from` marks the gestures of a run that began upright, for a visitor who prefers reduced motion.
 * @typedef {import("furiko/engine").StampedGesture & { from?: "upright" }} StampedGesture
 */

/**
 * @typedef {object} Target What the pointer and the keyboard act on.
 * @property {() => import("./hand.js").Hand | undefined} hand Undefined while nothing runs.
 * @property {(gesture: Gesture, spot?: import("./hand.js").Spot, pointer?: { x: number, y: number }) => void} act
 * @property {(part: number | undefined) => void} choose Marks the keyboard's part.
 * @property {() => boolean} yieldsToScrolling Whether even a swipe from the rig scrolls the page.
 * @property {() => boolean} togglePause False where the page has its own controls.
 */

export {};
