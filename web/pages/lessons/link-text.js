// Long text for a link: UTF-8, in a zlib stream, in base64url.
import { strFromU8, strToU8, unzlibSync, zlibSync } from "fflate";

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

/** @param {string} text */
export function packText(text) {
  const bytes = zlibSync(strToU8(text), { level: 9 });
  return btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} text
 * @param {number} mostBytes
 * @returns {string | undefined} Undefined if the text is damaged, or holds more.
 */
export function unpackText(text, mostBytes) {
  try {
    const packed = strToU8(atob(text.replaceAll("-", "+").replaceAll("_", "/")), true);
    // With a buffer of its own, the stream cannot swell past the limit.
    const bytes = unzlibSync(packed, { out: new Uint8Array(mostBytes) });
    const check = new DataView(packed.slice(-4).buffer).getUint32(0);
    return adler32(bytes) === check ? strFromU8(bytes) : undefined;
  } catch {
    return undefined;
  }
}
