// The numbers in the starters, from a rig's own linear model.
import { hasWheels } from "../roles.js";

/** @import { Course } from "../course.js" */

/**
 * @typedef {object} Pump
 * @property {{ link: number, frequency: number, push: number }[]} swings Each link that is pumped:
 *   its place in the state, its ω in rad/s, and the input that raises its energy near the top.
 * @property {number} carrier The place of the joint that the motor drives.
 * @property {boolean} isDirect Whether the motor turns the link, and does not move its pivot.
 * @property {number} gain
 * @property {number} spring
 * @property {number} damper
 * @property {number} catchTilt rad
 * @property {number} catchEnergy
 */

/**
 * Found by a random search on each rig's swing-up: a push for each link that is pumped, and then
 * gain, spring, damper, catchTilt and catchEnergy.
 * @type {Record<string, [Record<string, number>, ...number[]]>}
 */
const TUNED = {
  "twin-rotary": [{ angle1: 20, angle2: 58 }, 3.5, 0, 4.7, 1.2, 0.36],
  pendubot: [{ angle2: 5.4 }, 3.7, 3.9, 0.43, 1.2, 0.22],
  "cart-pole": [{ angle1: 12 }, 5.7, 67, 1.7, 0.4, 0.83],
  furuta: [{ angle1: 0.17 }, 5.7, 0.014, 0.0008, 1.1, 0.23],
  "reaction-wheel": [{ angle1: 0.36 }, 4.5, 0, 0.00044, 0.64, 0.35],
};

export const rounded = (/** @type {number} */ value, digits = 2) =>
  Number(value.toPrecision(digits));

/** A rig file may share a name with one of the catalogue. */
export const catalogueNameOf = (/** @type {Course} */ { challenge: { rig } }) =>
  typeof rig === "string" ? rig : "";

/** @param {Course} course s in which the slowest unstable motion grows by a factor of e. */
function fallingTime({ roles, facts, regulator }) {
  const { open } = regulator(
    roles.map(() => 1),
    facts.limits.map(() => 1),
  );
  const rates = open.map(({ re }) => re).filter((rate) => rate > 0.3);
  return rates.length > 0 ? 1 / Math.min(...rates) : 1;
}

/**
 * Diagonals of Q and R, such that a radian of tilt costs as much as time itself does.
 * @param {Course} course
 */
export function usualWeights(course) {
  const { rig, roles, facts } = course;
  const [price, time, joints] = [rig.timeWeight ?? 1, fallingTime(course), rig.positions.length];
  const shares = hasWheels(rig)
    ? [1, 4, 0, 1, 0.01, 0.5, 0.02]
    : roles.map(({ part, isRate }, i) => {
        if (part === "link") return isRate ? 0.3 * time ** 2 : 1;
        const reach = Math.max(...facts.B[joints + (i % joints)].map(Math.abs));
        const travel = 2 * Math.sqrt(price) * reach * time ** 2 || 1;
        if (isRate) return (part === "free" ? 0.05 : 0.5) * (time / travel) ** 2;
        const [low, high] = rig.joints[i].range ?? [-Infinity, Infinity];
        return part === "free" ? 0 : 1 / Math.min(travel, (high - low) / 2) ** 2;
      });
  return { q: shares.map((share) => rounded(price * share)), r: facts.limits.map(() => 1) };
}

/** @param {Course} course Whether it is one link, and the one joint that a motor drives. */
export const isSimple = ({ rig }) =>
  rig.links.length === 1 &&
  rig.joints.length === 2 &&
  rig.motors.length === 1 &&
  !rig.links.includes(rig.motors[0].joint);

/** @type {(course: Course) => Pump | undefined} Where such a law is known, or can be guessed. */
export function pumpOf(course) {
  const { rig, roles, facts } = course;
  const tuned = TUNED[catalogueNameOf(course)];
  if (!tuned && !isSimple(course)) return undefined;
  const joints = rig.positions.length;
  const carrier = facts.names.indexOf(rig.motors[0].joint);
  const isDirect = roles[joints + carrier].part === "free";
  const [a, b] = [facts.A.slice(joints), facts.B.slice(joints).map(([entry]) => entry)];
  /** With its pivot held still. */
  const frequencyOf = (/** @type {number} */ link) =>
    Math.sqrt(Math.abs(a[link][link] - (isDirect ? 0 : (b[link] / b[carrier]) * a[carrier][link])));

  const [pushes, gain, spring, damper, catchTilt, catchEnergy] = tuned ?? guessed();
  function guessed() {
    const frequency = frequencyOf(facts.names.indexOf(rig.links[0]));
    const isHeld = roles[carrier].part === "carrier";
    const spring = isHeld ? (0.5 * frequency ** 2) / b[carrier] : 0;
    const damper = ((isDirect ? 0.04 : 0.6) * frequency) / b[carrier];
    return /** @type {(typeof TUNED)[string]} */ ([
      { [rig.links[0]]: facts.limits[0] },
      4,
      spring,
      damper,
      0.7,
      0.35,
    ]);
  }
  const swings = Object.entries(pushes).map(([name, push]) => {
    const link = facts.names.indexOf(name);
    return { link, frequency: frequencyOf(link), push: Math.sign(b[link]) * push };
  });
  return { swings, carrier, isDirect, gain, spring, damper, catchTilt, catchEnergy };
}
