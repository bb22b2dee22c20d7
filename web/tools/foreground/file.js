// The foreground file: the things in a photo that can stand between the camera and the rig.
import { decodeText } from "../../engine/text.js";
import { checkNumber, checkRecord, refusal } from "../../engine/checks.js";

/**
 * @typedef {object} Thing Places are pixels of the file's `photo`, from its top left.
 * @property {number[][]} outlines Closed, each as x, y, x, y, … One inside another is a hole.
 * @property {[number, number] | null} foot Where it stands; null for nearer than everything.
 * @property {number} footHeight Metres above the floor, of what it stands on.
 */

/**
 * @typedef {object} ForegroundFile
 * @property {number} version
 * @property {{ width: number, height: number }} photo
 * @property {Thing[]} things
 */

export const FOREGROUND_VERSION = 1;
export const FOREGROUND_LIMITS = Object.freeze({ bytes: 1e6, things: 32, points: 50_000 });

const SIDE = { min: 1, max: 100_000, unit: "px" };
const PLACE = { min: -100_000, max: 100_000, unit: "px" };
const HEIGHT = { min: -100, max: 100, unit: "m" };

/** @type {(name: string, value: unknown) => unknown[]} */
function checkArray(name, value) {
  if (Array.isArray(value)) return value;
  throw refusal(name, value, "a list");
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {number} least Points.
 * @param {number} [most]
 */
export function checkPath(name, value, least, most = FOREGROUND_LIMITS.points) {
  const { length } = checkArray(name, value);
  if (length % 2 || length < 2 * least || length > 2 * most) {
    const count = least === most ? least : `${least} to ${most}`;
    throw refusal(name, value, `x and y of ${count} point${most > 1 ? "s" : ""}`);
  }
  return checkArray(name, value).map((place, i) => checkNumber(`${name}[${i}]`, place, PLACE));
}

/** @type {(name: string, value: unknown) => number[][]} */
export const checkOutlines = (name, value) =>
  checkArray(name, value).map((outline, i) => checkPath(`${name}[${i}]`, outline, 3));

/** @type {(value: unknown, index: number) => Thing} */
function checkThing(value, index) {
  const name = `things[${index}]`;
  const fields = checkRecord(name, value, ["outlines", "foot", "footHeight"]);
  const { outlines, foot = null, footHeight = 0 } = fields;
  return {
    outlines: checkOutlines(`${name}.outlines`, outlines),
    foot: /** @type {Thing["foot"]} */ (
      foot === null ? null : checkPath(`${name}.foot`, foot, 1, 1)
    ),
    footHeight: checkNumber(`${name}.footHeight`, footHeight, HEIGHT),
  };
}

/**
 * A checked copy, with its defaults filled in.
 * @param {any} value
 * @returns {ForegroundFile}
 */
export function checkForeground(value) {
  if (value?.version > FOREGROUND_VERSION) {
    throw new Error(
      `It is of version ${value.version}, but this Furiko reads up to ${FOREGROUND_VERSION}. Update it.`,
    );
  }
  if (!value?.things) throw new Error("It has no things, and so is no foreground file.");
  const fields = checkRecord("a foreground", value, ["version", "photo", "things"]);
  const version = checkNumber("version", fields.version, {
    min: 1,
    max: FOREGROUND_VERSION,
    whole: true,
  });
  const { width, height } = checkRecord("photo", fields.photo, ["width", "height"]);
  const things = checkArray("things", fields.things).map(checkThing);
  const points = things.flatMap(({ outlines }) => outlines).flat().length / 2;
  for (const [what, count] of /** @type {const} */ ([
    ["things", things.length],
    ["points", points],
  ])) {
    const limit = FOREGROUND_LIMITS[what];
    if (count > limit) throw new Error(`It has ${count} ${what}; the limit is ${limit}.`);
  }
  return {
    version,
    photo: {
      width: checkNumber("photo.width", width, SIDE),
      height: checkNumber("photo.height", height, SIDE),
    },
    things,
  };
}

/** @param {number} bytes */
export function checkSize(bytes) {
  if (bytes > FOREGROUND_LIMITS.bytes) {
    throw new Error(`It is larger than the limit of ${FOREGROUND_LIMITS.bytes / 1e6} MB.`);
  }
}

/** @param {Uint8Array | ArrayBuffer} bytes As an editor may have saved them. */
export function readForeground(bytes) {
  checkSize(bytes.byteLength);
  const text = decodeText(bytes);
  let value;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    const { message } = /** @type {Error} */ (cause);
    const what = /^\s*</.test(text) ? "a web page" : `damaged, or not JSON (${message})`;
    throw new Error(`It is ${what}.`, { cause });
  }
  return checkForeground(value);
}
