// A student's code and a lecturer's challenge, from the bytes that they saved.
import { decodeText, parseJson } from "furiko/text";
import { withoutFence } from "./source.js";

/** Bytes. A challenge may hold a rig with meshes. */
export const LARGEST_FILE = 8e6;

/** The first bytes of files that people hand in by mistake. */
const SIGNATURES = /** @type {const} */ ([
  ["PK\x03\x04", "a zip archive or a Word file"],
  ["\xd0\xcf\x11\xe0", "a Word or Excel file"],
  ["%PDF", "a PDF"],
  ["\x89PNG", "a picture"],
  ["\xff\xd8\xff", "a picture"],
]);

/** Text that wraps the code, or stands in its place. */
const WRAPPINGS = /** @type {const} */ ([
  [/^\{\\rtf/, "rich text (in TextEdit, choose Format, Make Plain Text)"],
  [/^\s*<(!doctype|html|\?xml)/i, "a web page or XML"],
  [/^\s*(https?:\/\/\S*)?#lesson=\S+\s*$/, "a link to the lesson (open it, and press Save code)"],
  [/\0/, "not text"],
]);

/** Characters in which JSON shows itself. With comments it is damaged JSON, and still no code. */
const OPENING = 4096;
const COMMENTS = /\/\/.*|\/\*[^]*?\*\//g;

/** @param {Uint8Array} bytes */
function textIn(bytes) {
  if (bytes.length > LARGEST_FILE) throw new Error(`The file is over ${LARGEST_FILE / 1e6} MB.`);
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  const text = decodeText(bytes);
  if (!text.trim()) throw new Error("The file is empty.");
  const [, kind] =
    SIGNATURES.find(([signature]) => start.startsWith(signature)) ??
    WRAPPINGS.find(([sign]) => sign.test(text)) ??
    [];
  if (kind) throw new Error(`The file is ${kind}, where plain text is needed.`);
  return text;
}

/**
 * @param {Uint8Array} bytes
 * @returns {{ code: string, json?: undefined } | { json: any, code?: undefined }} A controller, or
 *   what a challenge or a rig file holds.
 */
export function readFile(bytes) {
  const text = textIn(bytes);
  const bare = withoutFence(text);
  const isJson = /^\s*\{\s*["“'}]/.test(bare.slice(0, OPENING).replace(COMMENTS, ""));
  return isJson ? { json: parseJson(bare) } : { code: text };
}
