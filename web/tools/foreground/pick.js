// Picking a thing out of a photo, with every value checked.
import { checkChoice, checkNumber, refusal } from "../../engine/checks.js";
import { checkOutlines, checkPath } from "./file.js";

const KINDS = ["around", "add", "remove"];
const SIDE = { min: 8, max: 2048, unit: "px", whole: true };
const LONGEST_STROKE = 10_000;

/**
 * A thing's outlines after one more stroke, snapped to the photo's own edges. The first call
 * fetches the code.
 * @param {{ data: Uint8Array | Uint8ClampedArray, width: number, height: number }} image RGBA.
 * @param {number[][]} outlines So far, in the image's pixels.
 * @param {{ kind: "around" | "add" | "remove", points: number[] }} stroke A loop near the thing's
 *   edge, a line on it, or a line off it: x, y, x, y, …
 * @returns {Promise<number[][]>}
 */
export async function pickOut(image, outlines, stroke) {
  const width = checkNumber("image.width", image?.width, SIDE);
  const height = checkNumber("image.height", image.height, SIDE);
  const { data } = image;
  if (data?.byteLength !== 4 * width * height || data.length !== data.byteLength) {
    throw refusal("image.data", data, `${4 * width * height} bytes of RGBA`);
  }
  const kind = checkChoice("stroke.kind", stroke?.kind, KINDS);
  const fewest = kind === "around" ? 3 : 1;
  const points = checkPath("stroke.points", stroke.points, fewest, LONGEST_STROKE);
  const before = checkOutlines("outlines", outlines);
  const { afterStroke } = await import("./outliner.js");
  return afterStroke({ data, width, height }, before, { kind, points });
}
