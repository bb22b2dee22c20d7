import { GROUND, frameAt } from "../frame.js";
import { Y, around, ball, casting, cylinder } from "../parts.js";
import { planarStand } from "./planar.js";

/** @import { Dimensions, Model } from "../parts.js" */

/**
 * A body that circles a centre on a stand. Studs mark the unit circle, its exact path.
 * @type {(dimensions: Dimensions) => Model}
 */
export function orbit({ geometry }) {
  const { axleHeight } = geometry;
  const unit = geometry.reach / 80;
  const { parts, ...stand } = planarStand(geometry, unit);
  return {
    ...stand,
    bodies: [
      [
        ...parts,
        casting(ball("rod2", [0, 0, axleHeight], 6.2 * unit)),
        ...around(24, (cos, sin) => [
          cylinder("accent", Y, [cos, 0, axleHeight + sin], unit / 4, 0.7 * unit),
        ]),
      ],
      [casting(ball("rod1", [0, 0, 0], 5 * unit))],
    ],
    pose: (state) => [
      GROUND,
      frameAt([state[0], 0, axleHeight + state[1]], 0, Math.atan2(state[0], -state[1])),
    ],
    links: [1],
  };
}
