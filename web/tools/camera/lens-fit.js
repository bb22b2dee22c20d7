// Decides which focal length to believe: the one that the edges measure, the one given, or a guess.
import { focalLengthFromFov, fovFromFocalLength } from "../../scene/projection.js";
import { fitAxes } from "./vanishing-points.js";
import { DEGREE } from "../../engine/geometry.js";

/** @import { Size } from "../../scene/projection.js" */
/** @import { Fit, Segment } from "./vanishing-points.js" */
/** @typedef {"given" | "refined" | "measured" | "assumed"} FovSource */

/** Focal lengths in photo diagonals. A phone's main camera, at 28 mm equivalent, has 0.65. */
const ASSUMED = 0.65;
const STARTS = [0.35, 0.8, 2.5];
const PLAUSIBLE = { min: 0.2, max: 12 };
/** A measurement less sure than this is no better than the guess. */
const MAX_FOCAL_ERROR = 0.15;
/** How well a handle is placed at best, in photo diagonals: 2 px at 1600 × 1200. */
const HANDLE_NOISE = 0.001;

/**
 * The vertical field of view of a phone's main camera, for a photo of this shape.
 * @param {Size} size
 */
export function assumedFov({ width, height }) {
  return fovFromFocalLength(ASSUMED * Math.hypot(width, height), height);
}

/**
 * @param {Segment[]} segments
 * @param {Size & { verticalFov?: number | null, fovUncertainty?: number }} photo
 * @returns {Fit & { fovSource: FovSource, noise: number } | null} `noise` is in pixels.
 */
export function fitWithLens(segments, { width, height, verticalFov, fovUncertainty = 0 }) {
  const diagonal = Math.hypot(width, height);
  const leastNoise = HANDLE_NOISE * diagonal;
  /** @type {(focalLength: number, fovSource: FovSource) => ReturnType<typeof fitWithLens>} */
  const fitFixed = (focalLength, fovSource) => {
    const fit = fitAxes(segments, [focalLength]);
    return fit && { ...fit, fovSource, noise: leastNoise };
  };
  const given = verticalFov ? focalLengthFromFov(verticalFov, height) : null;
  if (given && fovUncertainty === 0) return fitFixed(given, "given");

  const starts = STARTS.map((start) => start * diagonal);
  const free = segments.length >= 4 ? fitAxes(segments, starts) : null;
  const spareEdges = segments.length - 4;
  const noise = Math.max(leastNoise, free && spareEdges ? Math.sqrt(free.cost / spareEdges) : 0);
  const isMeasured =
    free &&
    free.focalError * noise <= MAX_FOCAL_ERROR &&
    free.focalLength >= PLAUSIBLE.min * diagonal &&
    free.focalLength <= PLAUSIBLE.max * diagonal;
  if (!isMeasured) return fitFixed(given ?? ASSUMED * diagonal, given ? "given" : "assumed");
  if (!given) return { ...free, fovSource: "measured", noise };

  // Weigh the two by inverse variance, in the log of the focal length: d(fov) = −sin(fov) d(log f).
  const givenVariance = ((fovUncertainty * DEGREE) / Math.sin(Number(verticalFov) * DEGREE)) ** 2;
  const weight = givenVariance / (givenVariance + (free.focalError * noise) ** 2);
  return fitFixed(given * (free.focalLength / given) ** weight, "refined");
}
