import { Y, casting, cylinder, detail } from "../../web/scene/parts.js";
import { bearing, flatLink, planarStand } from "../../web/scene/models/planar.js";

/** @import { Dimensions, Model } from "../../web/scene/parts.js" */

/**
 * Two light links, each with a steel weight at its centre of mass.
 * @type {(dimensions: Dimensions) => Model}
 */
export function modelOf(dimensions) {
  const { parameters, geometry } = dimensions;
  const { length1, length2, mass1, mass2, centre1, centre2 } = parameters;
  const unit = geometry.reach / 75;
  const { parts, ...stand } = planarStand(dimensions, unit);
  /** @type {(mass: number) => number} */
  const weightRadius = (mass) => unit * (1.4 + 2.4 * Math.sqrt(mass / Math.max(mass1, mass2)));
  /** @type {(y: number, z: number) => import("../../web/scene/parts.js").Part} */
  const pin = (y, z) => detail(cylinder("black", Y, [0, y * unit, z], -0.5 * unit, 0.7 * unit));

  return {
    ...stand,
    links: [1, 2],
    bodies: [
      [...parts, ...bearing(geometry.axleHeight, unit)],
      [
        flatLink("rod1", length1, 0.7 * unit, 2.6 * unit, unit),
        pin(0.2, 0),
        casting(cylinder("steel", Y, [0, 1.2 * unit, -centre1], 1.8 * unit, weightRadius(mass1))),
      ],
      [
        flatLink("rod2", length2, -0.7 * unit, 2.6 * unit, unit),
        pin(-1.2, 0),
        casting(cylinder("steel", Y, [0, -1.2 * unit, -centre2], -1.8 * unit, weightRadius(mass2))),
        pin(-3, -centre2),
      ],
    ],
  };
}
