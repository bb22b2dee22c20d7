import { lookLikeDegrees, rollPitchYaw } from "../linkage/values.js";
import { childNamed, describe } from "../xml.js";

/** @import { Pose } from "../../../engine/geometry.js" */
/** @import { LinkageContext } from "../linkage/types.js" */
/** @import { Tag } from "../xml.js" */

/** The frame in a tag's `<origin>`. @type {(tag: Tag | undefined, context: LinkageContext) => Pose} */
export function originOf(tag, { values, notes }) {
  const origin = childNamed(tag, "origin");
  const position = values.list(origin, "xyz", 3) ?? [0, 0, 0];
  const xyzw = values.direction(origin, "quat_xyzw", 4);
  if (xyzw) return { position, quaternion: [xyzw[3], ...xyzw.slice(0, 3)] };
  const angles = values.list(origin, "rpy", 3) ?? [0, 0, 0];
  if (origin && lookLikeDegrees(angles)) {
    notes.add(
      "degrees",
      "Angles that look like degrees were read as radians, as URDF has them",
      describe(origin),
    );
  }
  return { position, quaternion: rollPitchYaw(angles) };
}
