// Snaps a drawn line to the photo's own edges.
import { InputError } from "furiko/camera";
import { FOREGROUND_LIMITS, pickOut } from "furiko/foreground";
import { foregroundOf, likelyFoot, movedPath } from "../model/things.js";
import { pixelsOf } from "./photo.js";

/** @import { Pixel, Size } from "furiko/camera" */
/** @import { Project } from "../model/project.js" */

/** Pixels along the longer side at which edges are found: finer than a homepage shows them. */
const WORKING_SIDE = 1280;

/** @type {(path: number[], from: Size, to: Size) => number[]} */
const resized = (path, from, to) =>
  movedPath(path, ({ x, y }) => ({
    x: (x * to.width) / from.width,
    y: (y * to.height) / from.height,
  }));

/**
 * @param {Project} project
 * @param {number} index Of the thing that the line changes. Past the last, it makes a new one.
 * @param {"around" | "add" | "remove"} kind
 * @param {Pixel[]} line
 * @param {import("./pictures.js").Pictures} pictures
 * @returns {Promise<Project>}
 */
export async function withPickedOut(project, index, kind, line, pictures) {
  const { photo } = project;
  const blob = pictures.get(photo?.id)?.blob;
  if (!photo || !blob) throw new InputError("things-need-photo");
  const pixels = await pixelsOf(blob, WORKING_SIDE);
  const things = project.foreground?.things ?? [];
  const { outlines: before = [], foot = null, footHeight = 0 } = things[index] ?? {};
  const points = line.flatMap(({ x, y }) => [x, y]);
  const found = await pickOut(
    pixels,
    before.map((outline) => resized(outline, photo, pixels)),
    { kind, points: resized(points, photo, pixels) },
  );
  const outlines = found.map((outline) => resized(outline, pixels, photo));
  if (outlines.length === 0 && before.length === 0) throw new InputError("nothing-picked");

  const isFootChosen = before.length > 0 && `${foot}` !== `${likelyFoot(before, photo)}`;
  const changed =
    outlines.length > 0
      ? [{ outlines, foot: isFootChosen ? foot : likelyFoot(outlines, photo), footHeight }]
      : [];
  const after = things.toSpliced(index, 1, ...changed);
  const count = after.flatMap(({ outlines }) => outlines).flat().length / 2;
  if (count > FOREGROUND_LIMITS.points || after.length > FOREGROUND_LIMITS.things)
    throw new InputError("too-many-things", undefined, FOREGROUND_LIMITS);
  return { ...project, foreground: foregroundOf(after) };
}
