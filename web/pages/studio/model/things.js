// The things in the photo that can hide the rig. Their places are pixels of the project's photo.
import { FOREGROUND_VERSION } from "furiko/foreground";

/** @import { Pixel, Size } from "furiko/camera" */
/** @import { ForegroundFile, Thing } from "furiko/foreground" */
/** @import { Project } from "./project.js" */

/** @typedef {{ id: null, stamp?: string, things?: Thing[] }} Things Without `things` while a tag awaits its file. */

/** Of the photo's longer side: a line that ends this near its border runs off it. */
const BORDER = 0.025;

/** @type {(path: number[]) => Pixel[]} */
export const pixelsOf = (path) => path.flatMap((x, i) => (i % 2 ? [] : [{ x, y: path[i + 1] }]));

/**
 * @param {number[]} path
 * @param {(pixel: Pixel) => Pixel} move
 */
export const movedPath = (path, move) =>
  pixelsOf(path)
    .map(move)
    .flatMap(({ x, y }) => [x, y].map((place) => Math.round(10 * place) / 10));

/**
 * @param {Thing[]} things
 * @param {(pixel: Pixel) => Pixel} move
 * @returns {Thing[]}
 */
export const movedThings = (things, move) =>
  things.map((thing) => ({
    ...thing,
    outlines: thing.outlines.map((outline) => movedPath(outline, move)),
    foot: /** @type {Thing["foot"]} */ (thing.foot && movedPath(thing.foot, move)),
  }));

/** @type {(things: Thing[]) => Things | null} */
export const foregroundOf = (things) => (things.length > 0 ? { id: null, things } : null);

/**
 * The rig's new height over the floor. What stood on the floor stays there.
 * @type {(project: Project, tableHeight: number) => Partial<Project>}
 */
export function onTableOf({ foreground, tableHeight: before }, tableHeight) {
  const things = foreground?.things?.map((thing) => {
    const isOnFloor = before > 0 ? thing.footHeight < 0 : tableHeight > 0 && thing.footHeight <= 0;
    return isOnFloor ? { ...thing, footHeight: 0 - tableHeight } : thing;
  });
  return { tableHeight, ...(things && { foreground: foregroundOf(things) }) };
}

/**
 * The file that the tag names. Its world has the rig at the origin, so under a table the floor lies
 * below zero.
 * @param {Partial<Project>} project
 * @returns {ForegroundFile | undefined}
 */
export function foregroundFileOf({ foreground, photo, tableHeight = 0, size = 1 }) {
  if (!foreground?.things || !photo) return undefined;
  const floor = Number((-tableHeight / size).toFixed(3));
  return {
    version: FOREGROUND_VERSION,
    photo: { width: photo.width, height: photo.height },
    things: foreground.things.map((thing) =>
      thing.footHeight < 0 && tableHeight > 0 ? { ...thing, footHeight: floor } : thing,
    ),
  };
}

/**
 * @param {number[][]} outlines
 * @returns {[number, number]}
 */
export function lowestOf(outlines) {
  const { x, y } = outlines.flatMap(pixelsOf).reduce((a, b) => (b.y > a.y ? b : a));
  return [x, y];
}

/**
 * Its lowest point, unless it runs off the photo's bottom.
 * @param {number[][]} outlines
 * @param {Size} photo
 */
export function likelyFoot(outlines, { height }) {
  const foot = lowestOf(outlines);
  return foot[1] < height - 2 ? foot : null;
}

/**
 * A line across the photo, as along a table's edge, closed around what lies below it. Null for a
 * line that does not run off at both ends.
 * @param {Pixel[]} line
 * @param {Size} photo
 */
export function closedByBorder(line, { width, height }) {
  const near = BORDER * Math.max(width, height);
  const [first, last] = [line[0], line[line.length - 1]].map(({ x, y }) => {
    if (x < near) return { x: -1, y };
    if (x > width - near) return { x: width + 1, y };
    return y > height - near ? { x, y: height + 1 } : null;
  });
  if (!first || !last || Math.hypot(first.x - last.x, first.y - last.y) < 2 * near) return null;
  return [first, ...line, last, ...[last, first].map(({ x }) => ({ x, y: height + 1 }))];
}
