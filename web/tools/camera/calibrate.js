// A camera from marks on a photo. It stands above the world's origin, and the x axis runs to the
// right along the first direction.
import { asExtent, asFov, asPixel, asPositive, asRecord, mustBe, unknownKeys } from "./checks.js";
import { statedLens } from "./lens.js";
import { fitMarks } from "./marks.js";
import { aimAlong, floorPoint, fovFromFocalLength, showsFloor } from "../../scene/projection.js";
import { DEGREE, cross, dot, scale } from "../../engine/geometry.js";

/** @import { AnyPixel } from "./checks.js" */
/** @import { FittedView, FovSource } from "./lens.js" */
/** @import { Camera, Pixel } from "../../scene/projection.js" */
/** @import { Vector } from "../../engine/geometry.js" */

/**
 * An edge seen in the photo. "x" and "y" are level and square to each other; "z" is the vertical.
 * @typedef {{ axis: "x" | "y" | "z", from: Pixel, to: Pixel }} Edge
 */

/**
 * @typedef {object} CalibrationOptions
 * @property {number} width Of the photo, in pixels.
 * @property {number} height
 * @property {number | null} [verticalFov] Degrees, if known. Otherwise the marks measure it.
 * @property {number} [fovUncertainty] Degrees. Above 0, the marks may refine `verticalFov`.
 * @property {number} [cameraHeight] Above the floor, in metres. The default is 1.5.
 * @property {Pixel} [principalPoint] In fractions of the photo, if it is known to be off the centre.
 */

/** @typedef {Required<CalibrationOptions>} CheckedOptions */

/**
 * @typedef {object} Calibration
 * @property {Required<Camera> | null} camera Null where the marks cannot give a sound one.
 * @property {{ code: keyof typeof WARNINGS | "unknown-key", message: string }[]} warnings
 * @property {FovSource} [fovSource]
 * @property {number} [pitch] Degrees below the horizon.
 * @property {number} [residual] Pixels, root mean square: how far the marks lie from the fit.
 */

const WARNINGS = {
  "too-few-edges": "Mark two edges along one direction, and at least one along another.",
  "not-convex": "The corners do not outline a rectangle: its sides cross, or it has a dent.",
  "near-parallel": "The lines are too near parallel to show the lens, so a phone's is assumed.",
  uncertain: "The lines are too short or too close together to fix the camera's tilt.",
  "poor-fit": "The lines do not agree with square directions seen through this lens.",
  tilted: "The marks put the horizon at a steep slant. Are they on a level surface?",
  "no-floor": "By these marks, no floor shows in the photo.",
  "no-room": "The photo shows no straight edges along a room's square directions. Mark the floor.",
  unsure: "The photo's edges leave the camera in doubt. Check it, or mark the floor.",
};

export const DEFAULT_CAMERA_HEIGHT = 1.5;
const AXES = /** @type {const} */ (["x", "y", "z"]);
const OPTION_KEYS = [
  "width",
  "height",
  "verticalFov",
  "fovUncertainty",
  "cameraHeight",
  "principalPoint",
];
/** The rest of what `photoFov` gives, which callers spread into the options. */
const EXIF_KEYS = ["source", "equivalentFocalLength", "model", "code", "reason"];
const MAX_EDGES = 200;
/** Degrees of doubt about the vertical: past the first comes a warning, past the second no camera. */
const TILT_ERROR = { warn: 3, refuse: 12 };
/** The same for the residual, in photo diagonals. */
const RESIDUAL = { warn: 0.003, refuse: 0.03 };
const STEEP_ROLL = 25;

/**
 * @param {AnyPixel[]} corners Four, in order round a level rectangle below the camera.
 * @param {CalibrationOptions} options
 * @returns {Calibration}
 */
export function calibrateFromRectangle(corners, options) {
  const checked = asOptions(options);
  if (!Array.isArray(corners) || corners.length !== 4) {
    throw new TypeError(mustBe("corners", "a list of four pixels", corners));
  }
  const pixels = Array.from(corners, (corner, i) => asPixel(`corners[${i}]`, corner));
  return withUnknownKeys(fitRectangle(pixels, checked), options);
}

/** @type {(corners: Pixel[], options: CheckedOptions) => Calibration} */
function fitRectangle(corners, options) {
  if (!isConvex(corners)) return refuse("not-convex");
  /** @type {Edge[]} */
  const sides = corners.map((from, i) => ({
    axis: i % 2 ? "y" : "x",
    from,
    to: corners[(i + 1) % 4],
  }));
  const middle = {
    x: corners.reduce((sum, { x }) => sum + x, 0) / 4,
    y: corners.reduce((sum, { y }) => sum + y, 0) / 4,
  };
  const result = calibrate(sides, options, middle);
  const { camera } = result;
  return camera && corners.some((corner) => !floorPoint(camera, corner))
    ? refuse("poor-fit")
    : result;
}

/**
 * Fits all edges together. They may lie anywhere in the room, at any height.
 * @param {{ axis: Edge["axis"], from: AnyPixel, to: AnyPixel }[]} edges
 * @param {CalibrationOptions} options
 * @returns {Calibration}
 */
export function calibrateFromEdges(edges, options) {
  const checked = asOptions(options);
  if (!Array.isArray(edges) || edges.length > MAX_EDGES) {
    throw new TypeError(mustBe("edges", `a list of at most ${MAX_EDGES} edges`, edges));
  }
  return withUnknownKeys(fitEdges(Array.from(edges, asEdge), checked), options);
}

/** @type {(edges: Edge[], options: CheckedOptions) => Calibration} */
function fitEdges(edges, options) {
  const counts = AXES.map((axis) => edges.filter((edge) => edge.axis === axis).length).sort(
    (a, b) => b - a,
  );
  if (counts[0] < 2 || counts[1] < 1) return refuse("too-few-edges");
  // The photo is upright, so the floor lies towards its bottom.
  return calibrate(edges, options, { x: options.width / 2, y: options.height * 2 });
}

/**
 * @param {Edge[]} edges
 * @param {CheckedOptions} options
 * @param {Pixel} belowHorizon Tells up from down.
 * @returns {Calibration}
 */
function calibrate(edges, options, belowHorizon) {
  const { width, height, principalPoint } = options;
  const diagonal = Math.hypot(width, height);
  /** @type {(pixel: Pixel) => Pixel} */
  const centred = ({ x, y }) => ({
    x: (x - principalPoint.x * width) / diagonal,
    y: (principalPoint.y * height - y) / diagonal,
  });
  const fit = fitMarks(
    edges.map(({ axis, from, to }) => ({ axis, from: centred(from), to: centred(to) })),
    statedLens(options),
  );
  const tiltError = fit ? fit.verticalDoubt / DEGREE : Infinity;
  if (!fit || !(tiltError <= TILT_ERROR.refuse)) return refuse("uncertain");
  const { view, residual } = fit;
  if (residual > RESIDUAL.refuse) return refuse("poor-fit");

  /** @type {(keyof typeof WARNINGS)[]} */
  const codes = [];
  if (residual > RESIDUAL.warn) codes.push("poor-fit");
  else if (view.fovSource === "assumed") codes.push("near-parallel");
  if (tiltError > TILT_ERROR.warn) codes.push("uncertain");
  const { x, y } = centred(belowHorizon);
  return calibrationOf({ view, downwards: [x, y, -view.focalLength], residual }, options, codes);
}

/**
 * @param {object} fit
 * @param {FittedView} fit.view
 * @param {number[]} fit.downwards Any ray below the horizon.
 * @param {number} fit.residual In diagonals.
 * @param {CheckedOptions} options
 * @param {(keyof typeof WARNINGS)[]} codes
 * @returns {Calibration}
 */
export function calibrationOf({ view, downwards, residual }, options, codes) {
  const { width, height, cameraHeight, principalPoint } = options;
  const diagonal = Math.hypot(width, height);
  const basis = basisInRoom(view, downwards);
  const position = [0, 0, cameraHeight];
  const camera = {
    width,
    height,
    verticalFov: fovFromFocalLength(view.focalLength * diagonal, height),
    position,
    ...aimAlong(position, basis, 2 * cameraHeight),
    principalPoint: {
      x: principalPoint.x + (view.shift.x * diagonal) / width,
      y: principalPoint.y - (view.shift.y * diagonal) / height,
    },
  };
  if (!showsFloor(camera)) return refuse("no-floor");
  const pitch = Math.atan2(-basis.forward[2], Math.hypot(...basis.forward.slice(0, 2))) / DEGREE;
  const warnings = codes.map(warning);
  if (Math.abs(basis.right[2]) > Math.sin(STEEP_ROLL * DEGREE)) warnings.push(warning("tilted"));
  return { camera, warnings, fovSource: view.fovSource, pitch, residual: residual * diagonal };
}

/**
 * Chooses the sense of the room's axes, and gives the camera's axes in terms of them.
 * @param {FittedView} view
 * @param {number[]} downwards
 */
function basisInRoom({ across, vertical }, downwards) {
  const x = scale(across, across[0] < 0 ? -1 : 1);
  const z = scale(vertical, dot(vertical, downwards) > 0 ? -1 : 1);
  const y = cross(z, x);
  return /** @type {{ right: Vector, forward: Vector }} */ ({
    right: [x[0], y[0], z[0]],
    forward: [-x[2], -y[2], -z[2]],
  });
}

/** @param {Pixel[]} corners */
function isConvex(corners) {
  const turns = corners.map((a, i) => {
    const [b, c] = [corners[(i + 1) % 4], corners[(i + 2) % 4]];
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
  });
  return turns.every((turn) => turn > 0) || turns.every((turn) => turn < 0);
}

/** @type {(edge: unknown, index: number) => Edge} */
function asEdge(edge, index) {
  const name = `edges[${index}]`;
  const given = asRecord(name, edge, "{ axis, from, to }");
  const axis = /** @type {Edge["axis"]} */ (String(given.axis).toLowerCase());
  if (!AXES.includes(axis)) throw new TypeError(mustBe(`${name}.axis`, "x, y or z", given.axis));
  return { axis, from: asPixel(`${name}.from`, given.from), to: asPixel(`${name}.to`, given.to) };
}

/** @type {(options: unknown) => CheckedOptions} */
export function asOptions(options) {
  const given = asRecord("options", options, "{ width, height, … }");
  const verticalFov = given.verticalFov ?? null;
  return {
    width: asPositive("width", given.width),
    height: asPositive("height", given.height),
    verticalFov: verticalFov === null ? null : asFov("verticalFov", verticalFov),
    fovUncertainty: asExtent("fovUncertainty", given.fovUncertainty ?? 0),
    cameraHeight: asPositive("cameraHeight", given.cameraHeight ?? DEFAULT_CAMERA_HEIGHT),
    principalPoint: asPrincipalPoint(given.principalPoint ?? [0.5, 0.5]),
  };
}

/** A crop may leave it outside the photo, but one that is far outside was given in pixels. */
function asPrincipalPoint(/** @type {unknown} */ value) {
  const point = asPixel("principalPoint", value);
  if (Math.abs(point.x - 0.5) <= 2.5 && Math.abs(point.y - 0.5) <= 2.5) return point;
  throw new RangeError(mustBe("principalPoint", "in fractions of the photo, from -2 to 3", value));
}

/** @type {<T extends Calibration>(calibration: T, options: object) => T} */
export function withUnknownKeys(calibration, options) {
  for (const message of unknownKeys("options", options, OPTION_KEYS, EXIF_KEYS)) {
    calibration.warnings.push({ code: "unknown-key", message });
  }
  return calibration;
}

/** @param {keyof typeof WARNINGS} code */
const warning = (code) => ({ code, message: WARNINGS[code] });

/** @type {(code: keyof typeof WARNINGS) => Calibration} */
export const refuse = (code) => ({ camera: null, warnings: [warning(code)] });
