import { Y, around, casting, cylinder, detail } from "../../web/scene/parts.js";
import { bearing, flatLink, planarStand } from "../../web/scene/models/planar.js";

/** @import { Dimensions, Model, Part } from "../../web/scene/parts.js" */

/**
 * Two links with a pancake motor at one of their joints.
 * @param {Dimensions} dimensions
 * @param {"shoulder" | "elbow"} motorJoint
 * @returns {Model}
 */
export function motorLinks(dimensions, motorJoint) {
  const { length1, length2 } = dimensions.parameters;
  const { axleHeight, reach } = dimensions.geometry;
  const unit = reach / 55;
  const { parts, ...stand } = planarStand(dimensions, unit);

  /**
   * A disc on the joint at height `z`, from `back` to `front` in units along y.
   * @type {(finish: Part["finish"], z: number, back: number, front: number, radius: number) => Part}
   */
  const disc = (finish, z, back, front, radius) =>
    cylinder(finish, Y, [0, back * unit, z], (front - back) * unit, radius * unit);
  /** @type {(z: number) => Part[]} */
  const motor = (z) => [
    casting(disc("black", z, 5.8, 2.5, 5.6)),
    disc("accent", z, 2.5, 1.9, 5.6),
    detail(disc("black", z, 2.2, 1.6, 4.8)),
    disc("steel", z, 1.9, 1.2, 3),
    ...around(8, (cos, sin) => [
      detail(
        cylinder(
          "steel",
          Y,
          [3.9 * unit * cos, 1.6 * unit, z + 3.9 * unit * sin],
          -0.3 * unit,
          0.4 * unit,
        ),
      ),
    ]),
  ];
  const atShoulder = motorJoint === "shoulder";

  return {
    ...stand,
    links: [1, 2],
    bodies: [
      [...parts, ...(atShoulder ? motor(axleHeight) : bearing(axleHeight, unit))],
      [
        flatLink("rod1", length1, 0.7 * unit, 3.4 * unit, unit),
        detail(disc("steel", 0, 0.2, -0.15, 1)),
        ...(atShoulder ? [disc("steel", -length1, 2.6, 1.2, 2.2)] : motor(-length1)),
      ],
      [
        flatLink("rod2", length2, -0.7 * unit, 3.4 * unit, unit),
        detail(disc("steel", 0, -1.2, -1.6, 1)),
        casting(disc("steel", -length2, -1.2, -3.4, 3.2)),
        detail(disc("black", -length2, -3.4, -3.8, 0.8)),
      ],
    ],
  };
}
