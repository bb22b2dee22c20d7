// Takes in a foreground file, from a zip or by itself.
import { InputError } from "furiko/camera";
import { readForeground } from "furiko/foreground";
import { hasShapeOf } from "../model/likeness.js";
import { foregroundOf, movedThings } from "../model/things.js";

/** @import { Project } from "../model/project.js" */

/** @param {string} text */
export const isForeground = (text) => /^\s*\{/.test(text) && /"things"\s*:/.test(text);

/**
 * @param {Uint8Array} bytes
 * @param {Project} project
 * @returns {Project}
 */
export function takeForeground(bytes, project) {
  const { photo } = project;
  if (!photo || photo.isSizeGuessed) throw new InputError("things-need-photo");
  let file;
  try {
    file = readForeground(bytes);
  } catch (error) {
    throw new InputError("bad-foreground", undefined, {
      cause: /** @type {Error} */ (error).message,
    });
  }
  const { width, height } = file.photo;
  if (!hasShapeOf(photo, file.photo))
    throw new InputError("things-misfit", undefined, { width, height });
  const things = movedThings(
    file.things.filter(({ outlines }) => outlines.length > 0),
    ({ x, y }) => ({ x: (x * photo.width) / width, y: (y * photo.height) / height }),
  );
  return { ...project, foreground: foregroundOf(things) };
}
