// Bytes to text, for models and meshes. XML may declare any encoding, and editors save in their own
// whatever it declares, so this takes a full detector, which is too large for a homepage.
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { chardet } from "jschardet";

/** The detector and the platform know these by the same names. */
const CODE_PAGES = [
  ...["utf-8", "utf-16", "gb18030", "koi8-r", "koi8-u", "cp866"],
  ...[0, 1, 2, 3, 4, 5, 6, 7, 8].map((page) => `cp125${page}`),
  ...[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 14, 15].map((part) => `iso8859-${part}`),
];

/**
 * The encodings to choose from: the detector's name for each, and the platform's.
 * @type {Record<string, string>}
 */
const LABELS = {
  ...Object.fromEntries(CODE_PAGES.map((name) => [name, name])),
  ascii: "utf-8",
  "utf-8-sig": "utf-8",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp932: "shift_jis",
  shift_jis_2004: "shift_jis",
  euc_jis_2004: "euc-jp",
  iso2022_jp_2: "iso-2022-jp",
  cp949: "euc-kr",
  euc_kr: "euc-kr",
  big5hkscs: "big5",
  cp874: "windows-874",
  "tis-620": "windows-874",
  "mac-roman": "macintosh",
};
const OPTIONS = { includeEncodings: Object.keys(LABELS), compatNames: false };

/**
 * By the Encoding Standard's "decode", in which a byte-order mark gives the order of UTF-16.
 * @param {Uint8Array} bytes
 */
export const decodeModelText = (bytes) =>
  legacyHookDecode(bytes, LABELS[`${chardet.detect(bytes, OPTIONS).encoding}`]);
