// Gestures as text for a link.
import { packText, unpackText } from "./link-text.js";

/** @import { StampedGesture } from "furiko/engine" */

/** Minutes of unbroken dragging, and still a link that browsers open. */
export const MOST_GESTURES = 20_000;
/** Of JSON, with every number at full length. */
const MOST_BYTES = 200 * MOST_GESTURES;

/** @param {readonly StampedGesture[]} gestures */
export const packGestures = (gestures) => packText(JSON.stringify(gestures));

/**
 * Checks their order and stamps. Whether a rig takes them is for the engine to say.
 * @param {string} text
 * @returns {StampedGesture[] | undefined} Undefined if the text is damaged.
 */
export function unpackGestures(text) {
  try {
    /** @type {StampedGesture[]} */
    const gestures = JSON.parse(unpackText(text, MOST_BYTES) ?? "");
    const areInOrder = gestures.every(
      ({ step }, i) => Number.isSafeInteger(step) && step >= (gestures[i - 1]?.step ?? 0),
    );
    return areInOrder && gestures.length <= MOST_GESTURES ? gestures : undefined;
  } catch {
    return undefined;
  }
}
