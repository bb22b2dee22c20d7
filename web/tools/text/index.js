// `furiko/text`: reads the text files that people save and edit.
export { parseJson } from "../../engine/json.js";
export { decodeText } from "../../engine/text.js";

/**
 * Decodes the file names of one zip from Windows: in Shift_JIS, or in code page 850. Its detector
 * is large, and loads at the first call.
 * @param {Uint8Array[]} names
 */
export const decodeFileNames = async (names) =>
  (await import("./file-names.js")).decodeTogether(names);
