import { Y, around, ball, casting, cylinder } from "../../web/scene/parts.js";
import { planarStand } from "../../web/scene/models/planar.js";

/** @import { Dimensions, Model } from "../../web/scene/parts.js" */

/**
 * A body that circles a centre on a stand. Studs mark the unit circle, its exact path.
 * @type {(dimensions: Dimensions) => Model}
 */
export function modelOf(dimensions) {
  const { geometry } = dimensions;
  const { axleHeight } = geometry;
  const unit = geometry.reach / 80;
  const { parts, ...stand } = planarStand(dimensions, unit);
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
    links: [1],
  };
}
