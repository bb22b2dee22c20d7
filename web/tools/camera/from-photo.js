// A camera from a photo's pixels alone.
import { asOptions, calibrationOf, refuse, withUnknownKeys } from "./calibrate.js";
import { asPositive, asRecord, mustBe } from "./checks.js";
import { statedLens } from "./lens.js";
import { DEGREE, scale } from "../../engine/geometry.js";

/** @import { Calibration, CalibrationOptions, CheckedOptions, Edge } from "./calibrate.js" */
/** @import { Pixel, Size } from "../../scene/projection.js" */
/** @import { FoundRoom } from "./vision.js" */

/**
 * A suggestion, from how the faces of things differ in brightness.
 * @typedef {object} Light
 * @property {number} azimuth Degrees anticlockwise from +x, towards the light.
 * @property {number} elevation Degrees.
 * @property {number} strength The share of the floor's light that a shadow takes away.
 */

/**
 * `uncertainty` holds standard errors in degrees, that of the field of view by the edges alone.
 * @typedef {Calibration & {
 *   edges: Edge[],
 *   light: Light | null,
 *   uncertainty?: { vertical: number, verticalFov: number },
 * }} PhotoCalibration
 */

/** @typedef {Size & { data: Uint8Array | Uint8ClampedArray }} Pixels RGBA, as in an ImageData. */

const MAX_SIDE = 32_768;
const MAX_MEGAPIXELS = 250;

/**
 * Finds the photo's straight edges, and the room's three directions from them. A `verticalFov` is
 * kept unless the edges refute it; with a `fovUncertainty` of 0 it is kept regardless. The
 * principal point, unless given, leaves the centre only where the edges show a crop.
 * @param {Pixels} pixels
 * @param {Partial<CalibrationOptions>} [options]
 * @returns {Promise<PhotoCalibration>}
 */
export async function calibrateFromPhoto(pixels, options = {}) {
  const photo = asPixels(pixels);
  const { width, height } = photo;
  const checked = asOptions({
    ...asRecord("options", options, "{ verticalFov, … }"),
    width,
    height,
  });
  const lens = statedLens(checked);
  if (checked.verticalFov && (options.fovUncertainty ?? null) === null) {
    lens.trust = "unless-refuted";
  }
  const { x, y } = checked.principalPoint;
  const known = options.principalPoint ? { x: x * width, y: y * height } : null;
  const room = await (await import("./vision.js")).findRoom(photo, lens, known);
  const found = room ? describe(room, checked) : { ...refuse("no-room"), edges: [], light: null };
  return withUnknownKeys(found, options);
}

/** @type {(room: FoundRoom, options: CheckedOptions) => PhotoCalibration} */
function describe({ view, verticalDoubt, focalLengthDoubt, isSure, marks, light }, options) {
  const moves = marks.reduce((sum, { moved }) => sum + moved ** 2, 0);
  const residual = Math.sqrt(moves / Math.max(1, marks.length));
  const calibration = calibrationOf(
    { view, downwards: scale(view.vertical, -1), residual },
    options,
    [
      ...(isSure ? [] : /** @type {const} */ (["unsure"])),
      ...(view.fovSource === "assumed" ? /** @type {const} */ (["near-parallel"]) : []),
    ],
  );
  if (!calibration.camera) return { ...calibration, edges: [], light: null };

  const { width, height, principalPoint, verticalFov } = calibration.camera;
  const diagonal = Math.hypot(width, height);
  /** @type {(point: Pixel) => Pixel} */
  const pixel = ({ x, y }) => ({
    x: principalPoint.x * width + diagonal * x,
    y: principalPoint.y * height - diagonal * y,
  });
  return {
    ...calibration,
    edges: marks.map(({ axis, from, to }) => ({ axis, from: pixel(from), to: pixel(to) })),
    light: light && {
      azimuth: light.azimuth / DEGREE,
      elevation: light.elevation / DEGREE,
      strength: light.strength,
    },
    uncertainty: {
      vertical: verticalDoubt / DEGREE,
      verticalFov: (focalLengthDoubt * Math.sin(verticalFov * DEGREE)) / DEGREE,
    },
  };
}

/** @type {(pixels: unknown) => Pixels} */
function asPixels(pixels) {
  const given = asRecord("pixels", pixels, "{ data, width, height }");
  const data = given.data instanceof ArrayBuffer ? new Uint8Array(given.data) : given.data;
  if (!ArrayBuffer.isView(data) || !/^Uint8/.test(/** @type {any} */ (data)[Symbol.toStringTag])) {
    throw new TypeError(
      mustBe("pixels.data", "the decoded photo's RGBA bytes, as in an ImageData", data),
    );
  }
  const [width, height] = ["width", "height"].map((side) => {
    const value = asPositive(`pixels.${side}`, given[side]);
    if (Number.isInteger(value) && value <= MAX_SIDE) return value;
    throw new RangeError(mustBe(`pixels.${side}`, `a whole number up to ${MAX_SIDE}`, value));
  });
  if (width * height > MAX_MEGAPIXELS * 1e6) {
    throw new RangeError(`The photo has over ${MAX_MEGAPIXELS} megapixels; scale it down first.`);
  }
  if (data.byteLength !== 4 * width * height) {
    const wanted = `${4 * width * height} bytes, four for each of ${width} × ${height} pixels`;
    throw new RangeError(mustBe("pixels.data", wanted, data.byteLength));
  }
  return { data: /** @type {Uint8Array} */ (data), width, height };
}
