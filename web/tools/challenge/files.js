// A student's code and a lecturer's challenge, from the bytes that they saved.
import { decodeText } from "furiko/camera";

/** Bytes. A challenge may hold a rig with meshes. */
export const LARGEST_FILE = 8e6;

/** How files begin that people hand in by mistake. */
const WRAPPINGS = /** @type {const} */ ([
  [/^PK\x03\x04/, "a zip archive or a Word file"], // eslint-disable-line no-control-regex
  [/^%PDF/, "a PDF"],
  [/^\{\\rtf/, "rich text (in TextEdit, choose Format, Make Plain Text)"],
  [/^\s*<(!doctype|html|\?xml)/i, "a web page or XML"],
  [/^\s*(https?:\/\/\S*)?#lesson=\S+\s*$/, "a link to the lesson (open it, and press Save code)"],
  [/\0/, "not text"],
]);

/** @param {Uint8Array} bytes */
function textIn(bytes) {
  if (bytes.length > LARGEST_FILE) throw new Error(`The file is over ${LARGEST_FILE / 1e6} MB.`);
  let text = decodeText(bytes);
  // Windows in Japan saves Shift_JIS, where a comment's last byte can be a backslash.
  if (text.includes("\ufffd")) text = asShiftJis(bytes) ?? text;
  if (!text.trim()) throw new Error("The file is empty.");
  const [, kind] = WRAPPINGS.find(([sign]) => sign.test(text)) ?? [];
  if (kind) throw new Error(`The file is ${kind}, where plain text is needed.`);
  return text;
}

/** @param {Uint8Array} bytes */
function asShiftJis(bytes) {
  try {
    const text = new TextDecoder("shift_jis", { fatal: true }).decode(bytes);
    return /[ぁ-ヺ]/.test(text) ? text : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Uint8Array} bytes
 * @returns {{ code: string, json?: undefined } | { json: any, code?: undefined }} A controller, or
 *   what a challenge or a rig file holds.
 */
export function readFile(bytes) {
  const text = textIn(bytes);
  if (!/^\s*\{\s*["“'}]/.test(text)) return { code: text };
  try {
    return { json: JSON.parse(text) };
  } catch (cause) {
    throw new Error(`The file is not JSON: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}
