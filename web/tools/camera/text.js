import { decodeText as decode } from "../../engine/text.js";
import { toBytes } from "./checks.js";

/**
 * Decodes a text file as editors save it.
 * @param {Uint8Array | ArrayBuffer} bytes
 */
export const decodeText = (bytes) => decode(toBytes(bytes));
