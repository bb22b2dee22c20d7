// Bytes to text, for rig, challenge, camera and foreground files and for students' code. A homepage
// loads this, so its detector is a small one. Models have their own: see tools/import/text.js.
import Encoding from "encoding-japanese";

/**
 * The encodings to choose from, in order: the detector's name for each, and the platform's.
 * @type {Record<string, string>}
 */
const LABELS = {
  UTF16LE: "utf-16le",
  UTF16BE: "utf-16be",
  UTF8: "utf-8",
  SJIS: "shift_jis",
  UNICODE: "windows-1252",
};
const CANDIDATES = /** @type {any[]} */ (Object.keys(LABELS));

/**
 * Decodes a text file as editors save it: UTF-8 or UTF-16, with or without a byte-order mark, or
 * Shift_JIS. Binary data passes for UTF-16, so look for its signature in the bytes.
 * @param {Uint8Array | ArrayBuffer} bytes
 */
export const decodeText = (bytes) =>
  new TextDecoder(LABELS[`${Encoding.detect(new Uint8Array(bytes), CANDIDATES)}`]).decode(bytes);
