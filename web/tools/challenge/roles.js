// What each value of a rig's state is to a challenge.
import HINTS from "../../../rigs/challenges.js";

/** @import { Rig } from "furiko/engine" */
/** @import { Hints, Part } from "../../../rigs/challenge-types.js" */

/**
 * @typedef {object} Role
 * @property {string} name
 * @property {string} unit
 * @property {Part} part
 * @property {boolean} isRate
 * @property {boolean} turns Whether a whole turn changes nothing.
 */

/** The catalogue's rigs on which the challenges and the starters are tested. */
export const CHALLENGE_RIGS = Object.freeze(Object.keys(HINTS));

/** A rig file may share a name with one of those, but has no title. @param {Rig} rig */
export const isTested = (rig) => rig.title !== undefined && CHALLENGE_RIGS.includes(rig.name);

/** @type {(rig: Rig) => Hints} */
export const hintsOf = (rig) => (isTested(rig) ? HINTS[rig.name] : {});

/** @type {(rig: Rig) => Role[]} In the order of the state. */
export function rolesOf(rig) {
  const count = rig.positions.length;
  const { parts } = hintsOf(rig);
  return [...rig.positions, ...rig.rates].map(({ name, unit }, index) => {
    const isRate = index >= count;
    const joint = rig.joints[index % count];
    const isEndless = joint.type === "hinge" && !joint.range;
    const carries = !isEndless || (isRate && joint.name === rig.steerable);
    const part = rig.links.includes(joint.name) ? "link" : carries ? "carrier" : "free";
    return { name, unit, part: parts?.[name] ?? part, isRate, turns: isEndless && !isRate };
  });
}
