// dist/rig-fetch.js: fetches a rig file or a recording, with the libraries that read text. Only a tag
// that names a file loads it. Each error finishes the sentence "It did not load: …".
import { parseJson } from "../engine/json.js";
import { decodeText } from "../engine/text.js";

/** Bytes, as for `furiko run`. A rig with all the triangles that it may have takes about half. */
export const LARGEST_FILE = 8e6;
/** Milliseconds without a byte, after which the server counts as gone. */
const PATIENCE = 30_000;

const TOO_LARGE = `it is over ${LARGEST_FILE / 1e6} MB, which no rig file or recording is.`;
const UNREACHABLE =
  "it could not be fetched. The connection was lost, or the page's content security policy " +
  "(connect-src) blocks it, or it is on another origin that sends no CORS header.";

/**
 * @param {string} url
 * @param {number} patience
 */
async function download(url, patience) {
  const request = new AbortController();
  /**
   * @template T
   * @param {Promise<T>} promise
   */
  async function patiently(promise) {
    const timer = setTimeout(() => request.abort(), patience);
    try {
      return await promise;
    } catch (cause) {
      const silence = `the server sent nothing for ${patience / 1000} s.`;
      throw new Error(request.signal.aborted ? silence : UNREACHABLE, { cause });
    } finally {
      clearTimeout(timer);
    }
  }

  try {
    const { ok, status, headers, body } = await patiently(fetch(url, { signal: request.signal }));
    if (!ok)
      throw new Error(`the server answered ${status}${status === 404 ? ", not found" : ""}.`);
    if (Number(headers.get("content-length")) > LARGEST_FILE) throw new Error(TOO_LARGE);
    const [reader, chunks] = [body?.getReader(), /** @type {BlobPart[]} */ ([])];
    for (let size = 0; reader;) {
      const { done, value } = await patiently(reader.read());
      if (done) break;
      if ((size += value.length) > LARGEST_FILE) throw new Error(TOO_LARGE);
      chunks.push(value);
    }
    return await new Blob(chunks).arrayBuffer();
  } catch (error) {
    request.abort();
    throw error;
  }
}

/** @param {ArrayBuffer} bytes */
function parse(bytes) {
  if (String.fromCharCode(...new Uint8Array(bytes.slice(0, 2))) === "PK") {
    throw new Error("it is a zip. Unpack it, and name the file inside.");
  }
  const text = decodeText(bytes);
  if (!text.trim()) throw new Error("the file is empty.");
  if (/<(robot|mujoco|sdf)\b/.test(text) && /^\s*</.test(text)) {
    throw new Error(
      "it is a URDF, SDF or MJCF model. The studio or `furiko import` makes its rig file.",
    );
  }
  if (/^\s*</.test(text)) throw new Error("the server sent a web page in its place.");
  return parseJson(text);
}

/**
 * @param {string} url
 * @param {number} [patience] ms
 * @returns {Promise<object>} Unchecked.
 */
export async function fetchRigFile(url, patience = PATIENCE) {
  const file = parse(await download(url, patience));
  if (typeof file === "object" && file && !Array.isArray(file)) return file;
  throw new Error("it does not hold a JSON object.");
}
