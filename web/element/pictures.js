// Loads the photo, its foreground, the logo and the recording.
import { createContext, drawSmoothly, readPixels } from "../scene/canvas.js";
import { PLAIN_ROOM, ROOM_PIXELS, roomLightFrom } from "../scene/room-light.js";
import { quoted } from "./attributes.js";
import { messageOf } from "./reporter.js";

/** @import { RoomLight } from "../scene/room-light.js" */

/**
 * @typedef {object} Photo
 * @property {HTMLImageElement} image
 * @property {number} width As displayed, after its orientation.
 * @property {number} height
 * @property {RoomLight} room
 * @property {number} [fov] From its EXIF, if that was asked for.
 * @property {string} [noFovReason]
 */

/** The longer side of a logo's texture, in pixels. */
const LOGO_SIZE = 512;

/**
 * @param {string} url
 * @param {string | null} crossOrigin
 * @param {string} failure The message if it does not load.
 * @returns {Promise<HTMLImageElement>}
 */
function loadImage(url, crossOrigin, failure) {
  return new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), { alt: "", crossOrigin });
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error(failure));
    image.src = url;
  });
}

const UNREADABLE =
  "the connection was lost, or it is missing, blocked, or not a picture that this browser can read";

/**
 * The photo is only ever an `<img>`, so one from another origin needs no CORS.
 * @param {string} url
 * @param {boolean} needsFov
 * @returns {Promise<Photo>}
 */
export async function loadPhoto(url, needsFov) {
  const image = await loadImage(url, null, `photo ${quoted(url)} did not load: ${UNREADABLE}.`);
  // An SVG may have no size of its own.
  const size = { width: image.naturalWidth || 300, height: image.naturalHeight || 150 };
  return { image, ...size, room: roomLightOf(image), ...(needsFov && (await readFov(url, size))) };
}

/** @param {HTMLImageElement} image */
function roomLightOf(image) {
  try {
    return roomLightFrom(readPixels(image, ROOM_PIXELS, ROOM_PIXELS));
  } catch {
    return PLAIN_ROOM;
  }
}

/**
 * @param {string} url
 * @param {{ width: number, height: number }} size
 * @returns {Promise<Pick<Photo, "fov" | "noFovReason">>}
 */
async function readFov(url, size) {
  try {
    const [{ photoFov }, response] = await Promise.all([import("furiko/camera"), fetch(url)]);
    const found = await photoFov(new Uint8Array(await response.arrayBuffer()), size);
    return found.verticalFov === null ? { noFovReason: found.reason } : { fov: found.verticalFov };
  } catch (error) {
    return { noFovReason: `Its EXIF could not be fetched (${messageOf(error)}).` };
  }
}

/** @param {string} url */
export async function loadForeground(url) {
  try {
    return await (await import("furiko/foreground")).fetchForeground(url);
  } catch (cause) {
    throw new Error(`foreground ${quoted(url)} did not load: ${messageOf(cause)}`, { cause });
  }
}

/** @param {string | object} source An address, or a recording file itself. */
export async function loadRecording(source) {
  const name = typeof source === "string" ? `recording ${quoted(source)}` : "recordingFile";
  try {
    return await (await import("#player")).loadPlayer(source, name);
  } catch (cause) {
    throw new Error(`${name} did not load: ${messageOf(cause)}`, { cause });
  }
}

/**
 * Drawn to a canvas first: browsers differ on SVG and on huge pictures as textures.
 * @param {string} url
 */
export async function loadLogo(url) {
  const failure = `logo ${quoted(url)} did not load: ${UNREADABLE}, or from another origin without CORS.`;
  const image = await loadImage(url, "anonymous", failure);
  const aspect = image.naturalWidth / image.naturalHeight || 2;
  const [width, height] = [Math.min(aspect, 1), Math.min(1 / aspect, 1)].map((side) =>
    Math.ceil(side * LOGO_SIZE),
  );
  // A margin keeps the picture off the board's edges.
  const margin = Math.round(Math.min(width, height) / 10);
  const context = createContext(width + 2 * margin, height + 2 * margin);
  drawSmoothly(context, image, image, { left: margin, top: margin, width, height });
  return context.canvas;
}

/**
 * The result of the latest request. The one before it stays until that arrives.
 * @template T
 */
export class Latest {
  /** @type {T | null} */
  value = null;
  /** @type {unknown} */
  error = null;
  pending = false;
  /** @type {unknown} */
  #key = "";
  #requests = 0;

  get problem() {
    return this.error ? messageOf(this.error) : "";
  }

  /**
   * @param {unknown} key Names what is wanted; empty for nothing. The same key loads only once.
   * @param {() => Promise<T>} load
   * @param {() => void} onSettled
   */
  want(key, load, onSettled) {
    if (key === this.#key) return;
    const request = ++this.#requests;
    [this.#key, this.error, this.pending] = [key, null, Boolean(key)];
    /** @type {(value: T | null, error?: unknown) => void} */
    const settle = (value, error = null) => {
      if (request !== this.#requests) return;
      [this.value, this.error, this.pending] = [value, error, false];
      onSettled();
    };
    if (key) load().then(settle, (error) => settle(null, error));
    else this.value = null;
  }
}
