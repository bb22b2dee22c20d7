// Lists a zip as any system makes it, and unpacks one file at a time.
import { unzipSync } from "fflate";
import { InputError } from "furiko/camera";
import { checkFileCount, isClutter } from "./brought.js";

/**
 * @typedef {object} Entry
 * @property {string[]} paths With forward slashes. Several, where its name's encoding is unclear.
 * @property {number} size Bytes.
 * @property {() => Uint8Array} read
 */

/** Code page 850 from 0x80, as far as it holds letters: Windows in Western Europe and the Americas. */
const WESTERN = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑ";

/**
 * macOS writes UTF-8 without saying so, and Windows writes the code page of its own language.
 * @param {string} name As fflate gives it: a character for each byte, unless it is marked as UTF-8.
 */
function spellingsOf(name) {
  const codes = Array.from(name, (character) => character.charCodeAt(0));
  if (codes.every((code) => code < 0x80) || codes.some((code) => code > 0xff)) return [name];
  /** @param {string} encoding */
  function decoded(encoding) {
    try {
      return [new TextDecoder(encoding, { fatal: true }).decode(Uint8Array.from(codes))];
    } catch {
      return [];
    }
  }
  const [utf8] = decoded("utf-8");
  if (utf8) return [utf8];
  const letters = codes.map((code, i) =>
    code < 0x80 ? name[i] : code === 0xe1 ? "ß" : WESTERN[code - 0x80],
  );
  const western = letters.every(Boolean) ? [letters.join("")] : [];
  // These are control characters, which no name in Latin letters has.
  const isUnmarked = codes.some((code) => code >= 0x80 && code < 0xa0);
  const guesses = [...decoded("shift_jis"), ...western];
  return isUnmarked ? [...guesses, name] : [name, ...guesses];
}

/**
 * @param {Uint8Array} bytes
 * @returns {Entry[]}
 */
export function zipEntries(bytes) {
  /** @type {Entry[]} */
  const entries = [];
  /** @param {string} wanted */
  function read(wanted) {
    try {
      return unzipSync(bytes, { filter: ({ name }) => name === wanted })[wanted];
    } catch {
      throw new InputError("zip-unreadable");
    }
  }
  /** @param {{ name: string, originalSize: number }} entry */
  function list({ name, originalSize: size }) {
    const paths = spellingsOf(name).map((path) =>
      path.replaceAll("\\", "/").replace(/^(\.?\/)+/, ""),
    );
    const isFile = /[^/]$/.test(paths[0]) && !isClutter(paths[0]);
    if (isFile) checkFileCount(entries.push({ paths, size, read: () => read(name) }));
    return false;
  }
  try {
    unzipSync(bytes, { filter: list });
  } catch (error) {
    throw error instanceof InputError ? error : new InputError("cut-off");
  }
  return entries;
}
