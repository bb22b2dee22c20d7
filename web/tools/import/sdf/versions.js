// SDF's versions, by the number after "1.": 1.10 follows 1.9.
import { childrenNamed, describe } from "../xml.js";

/** @import { Tag } from "../xml.js" */

/** Until this one, a joint's axis was always in the model's frame. */
export const LAST_WITH_MODEL_AXES = 4;
/** This one brought frames, and the rules for names. */
export const FIRST_WITH_FRAMES = 7;
/** Before this one, every number was an attribute. */
const OLDEST = 2;

/** @param {Tag} tag */
const minorOf = ({ attributes: { version = "" } }) => Number(/^\s*1\.(\d+)/.exec(version)?.[1]);

/** A file that states none is read by the newest rules. @param {Tag} root */
export function versionOf(root) {
  const minor = minorOf(root);
  if (!(minor < OLDEST)) return minor || Infinity;
  throw new Error(`${describe(root)} is SDF 1.${minor}. Convert it with "gz sdf -p" first.`);
}

/** A model.config's files, the newest version first. @param {Tag} config */
export const filesNamedIn = (config) =>
  childrenNamed(config, "sdf")
    .toSorted((a, b) => (minorOf(b) || 0) - (minorOf(a) || 0))
    .map(({ text }) => text);
