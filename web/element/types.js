// Types that the element's modules share.

/** @typedef {Awaited<ReturnType<typeof import("furiko/engine").loadEngine>>} Engine */
/** @typedef {ReturnType<Engine["createSimulation"]>} Simulation */
/** @typedef {Parameters<Simulation["apply"]>[0]} Gesture */
/** @typedef {Gesture & { step: number }} StampedGesture */

/**
 * @typedef {object} Target What the pointer and the keyboard act on.
 * @property {() => import("./hand.js").Hand | undefined} hand Undefined while nothing runs.
 * @property {(gesture: Gesture, spot?: import("./hand.js").Spot, pointer?: { x: number, y: number }) => void} act
 * @property {(part: number | undefined) => void} choose Marks the keyboard's part.
 * @property {() => boolean} togglePause False where the page has its own controls.
 */

export {};
