// Gestures as text for a link: JSON, in a zlib stream, in base64url.
import { strFromU8, strToU8, unzlibSync, zlibSync } from "fflate";

/** @import { StampedGesture } from "furiko/engine" */

/** Minutes of unbroken dragging, and still a link that browsers open. */
export const MOST_GESTURES = 20_000;
/** Of JSON, with every number at full length. */
const MOST_BYTES = 200 * MOST_GESTURES;

/**
 * zlib's own check of a stream, which fflate writes but does not verify.
 * @param {Uint8Array} bytes
 */
function adler32(bytes) {
  let [low, high] = [1, 0];
  for (const byte of bytes) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

/** @param {readonly StampedGesture[]} gestures */
export function packGestures(gestures) {
  const bytes = zlibSync(strToU8(JSON.stringify(gestures)), { level: 9 });
  return btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Checks their order and stamps. Whether a rig takes them is for the engine to say.
 * @param {string} text
 * @returns {StampedGesture[] | undefined} Undefined if the text is damaged.
 */
export function unpackGestures(text) {
  try {
    const packed = strToU8(atob(text.replaceAll("-", "+").replaceAll("_", "/")), true);
    // With a buffer of its own, the stream cannot swell past the limit.
    const json = unzlibSync(packed, { out: new Uint8Array(MOST_BYTES) });
    const check = new DataView(packed.slice(-4).buffer).getUint32(0);
    if (adler32(json) !== check) return undefined;

    /** @type {StampedGesture[]} */
    const gestures = JSON.parse(strFromU8(json));
    const areInOrder = gestures.every(
      ({ step }, i) => Number.isSafeInteger(step) && step >= (gestures[i - 1]?.step ?? 0),
    );
    return areInOrder && gestures.length <= MOST_GESTURES ? gestures : undefined;
  } catch {
    return undefined;
  }
}
