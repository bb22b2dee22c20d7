// A camera from a photo's pixels alone.
import { AXES, asOptions, calibrationOf, refuse, withUnknownKeys } from "./calibrate.js";
import { asPositive, asRecord, mustBe } from "./checks.js";
import { assumedFov } from "./lens-fit.js";
import { focalLengthFromFov } from "../../scene/projection.js";
import { DEGREE, scale } from "../../engine/geometry.js";

/** @import { Calibration, CalibrationOptions, Edge } from "./calibrate.js" */
/** @import { Size } from "../../scene/projection.js" */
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
/** In the order of cpp/vision/room.hpp, as is the next. */
const TRUST = { guess: 0, unlessRefuted: 1, withinSpread: 2, certain: 3 };
const FOV_SOURCES = /** @type {const} */ (["given", "refined", "measured", "assumed"]);

/**
 * Finds the photo's straight edges, and the room's three directions from them. A `verticalFov` is
 * kept unless the edges refute it; with a `fovUncertainty` of 0 it is kept regardless.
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
  const lens = lensOf(checked, (options.fovUncertainty ?? null) !== null);
  const room = await (await import("./vision.js")).findRoom(photo, lens);
  const found = room ? describe(room, checked) : { ...refuse("no-room"), edges: [], light: null };
  return withUnknownKeys(found, options);
}

/**
 * @param {CalibrationOptions} options
 * @param {boolean} isUncertaintyStated
 */
function lensOf({ width, height, verticalFov, fovUncertainty = 0 }, isUncertaintyStated) {
  const fov = verticalFov ?? assumedFov({ width, height });
  const stated = fovUncertainty > 0 ? TRUST.withinSpread : TRUST.certain;
  const trust = isUncertaintyStated ? stated : TRUST.unlessRefuted;
  return {
    focalLength: focalLengthFromFov(fov, height) / Math.hypot(width, height),
    trust: verticalFov ? trust : TRUST.guess,
    // d(fov) = −sin(fov) d(log f)
    spread: Math.min(1, (fovUncertainty * DEGREE) / Math.sin(fov * DEGREE)),
  };
}

/** @type {(room: FoundRoom, options: CalibrationOptions) => PhotoCalibration} */
function describe({ axes, focalLength, lensSource, doubt, isSure, marks, light }, options) {
  const { width, height } = options;
  const diagonal = Math.hypot(width, height);
  const fovSource = FOV_SOURCES[lensSource];
  const moves = marks.reduce((sum, mark) => sum + mark[5] ** 2, 0);
  const calibration = calibrationOf(
    {
      axes: axes.map((axis) => scale(axis, 1)),
      downwards: scale(axes[2], -1),
      focalLength: focalLength * diagonal,
      fovSource,
      residual: diagonal * Math.sqrt(moves / Math.max(1, marks.length)),
    },
    options,
    [
      ...(isSure ? [] : /** @type {const} */ (["unsure"])),
      ...(fovSource === "assumed" ? /** @type {const} */ (["near-parallel"]) : []),
    ],
  );
  if (!calibration.camera) return { ...calibration, edges: [], light: null };

  /** @type {(x: number, y: number) => Edge["from"]} */
  const pixel = (x, y) => ({ x: width / 2 + diagonal * x, y: height / 2 - diagonal * y });
  const fovPerZoom = Math.sin(calibration.camera.verticalFov * DEGREE);
  return {
    ...calibration,
    edges: marks.map(([axis, a, b, c, d]) => ({
      axis: AXES[axis],
      from: pixel(a, b),
      to: pixel(c, d),
    })),
    light: light && {
      azimuth: light[0] / DEGREE,
      elevation: light[1] / DEGREE,
      strength: light[2],
    },
    uncertainty: { vertical: doubt[0] / DEGREE, verticalFov: (doubt[1] * fovPerZoom) / DEGREE },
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
