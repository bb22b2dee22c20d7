// What each value of a rig's state is to a challenge.

/** @import { Rig } from "furiko/engine" */

/**
 * @typedef {object} Role
 * @property {string} name
 * @property {string} unit
 * @property {"link" | "carrier" | "free"} part A link must stand. A carrier, such as a cart, can be
 *   asked to stay in the middle, and to rest. Of a free one, such as a flywheel, nothing is asked.
 * @property {boolean} isRate
 * @property {boolean} turns Whether a whole turn changes nothing.
 */

/** Its rates are not those of its positions. */
const TWO_WHEELER = /** @type {const} */ ([
  ...["link", "carrier", "carrier", "free"],
  ...["link", "carrier", "carrier"],
]);

/** @type {(rig: Rig) => Role[]} In the order of the state. */
export function rolesOf(rig) {
  const count = rig.positions.length;
  return [...rig.positions, ...rig.rates].map(({ name, unit }, index) => {
    const isRate = index >= count;
    if (rig.roams)
      return { name, unit, part: TWO_WHEELER[index], isRate, turns: name === "heading" };
    const joint = rig.joints[index % count];
    const isEndless = joint.type === "hinge" && !joint.range;
    const carries = !isEndless || (isRate && joint.name === rig.steerable);
    const part = rig.links.includes(joint.name) ? "link" : carries ? "carrier" : "free";
    return { name, unit, part, isRate, turns: isEndless && !isRate };
  });
}

/** @type {(rig: Rig) => string[]} The parameters that are its motors' limits. */
export const limitsOf = (rig) =>
  rig.file
    ? rig.motors.map(({ joint }) => `${joint}.limit`)
    : rig.motors.map(() => ("maxTorque" in rig.parameters ? "maxTorque" : "maxAcceleration"));
