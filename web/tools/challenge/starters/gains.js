// The numbers in the starters, from a rig's own linear model.

/** @import { Course } from "../course.js" */

/**
 * @typedef {object} Pump
 * @property {{ link: number, frequency: number, push: number }[]} swings Each link that is pumped:
 *   its place in the state, its ω in rad/s, and the input that raises its energy near the top.
 * @property {number} carrier The place of the joint that the motor drives.
 * @property {"wheel" | "cart" | "arm"} drive A wheel turns the link itself. The others move its
 *   pivot, and a cart has little room to do so.
 * @property {number} gain
 * @property {number} spring
 * @property {number} damper
 * @property {number} catchTilt rad
 * @property {number} catchEnergy
 */

/**
 * A push for each link that is pumped; then gain, spring, damper, catchTilt and catchEnergy.
 * @typedef {[Record<string, number>, ...number[]]} Tuning
 */

/** @type {Record<string, Tuning>} Found by a random search on each rig's swing-up. */
const TUNED = {
  "twin-rotary": [{ angle1: 20, angle2: 58 }, 3.5, 0, 4.7, 1.2, 0.36],
  pendubot: [{ angle2: 5.4 }, 3.7, 3.9, 0.43, 1.2, 0.22],
  "cart-pole": [{ angle1: 30 }, 4.6, 36, 30, 0.53, 0.47],
  furuta: [{ angle1: 0.08 }, 5.2, 0.074, 0.0037, 0.75, 0.16],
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
  const shares = rig.roams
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
  const drive = isDirect ? "wheel" : roles[carrier].unit === "m" ? "cart" : "arm";
  const [a, b] = [facts.A.slice(joints), facts.B.slice(joints).map(([entry]) => entry)];
  /** With its pivot held still. */
  const frequencyOf = (/** @type {number} */ link) =>
    Math.sqrt(Math.abs(a[link][link] - (isDirect ? 0 : (b[link] / b[carrier]) * a[carrier][link])));

  const [pushes, gain, spring, damper, catchTilt, catchEnergy] = tuned ?? guessed();

  /** @returns {Tuning} That of the catalogue's rig with the same drive, scaled. */
  function guessed() {
    const [name] = rig.links;
    const frequency = frequencyOf(facts.names.indexOf(name));
    const [stiffness, damping] = { wheel: [0, 0.04], cart: [2.5, 10], arm: [2.4, 1.3] }[drive];
    const spring = roles[carrier].part === "free" ? 0 : (stiffness * frequency ** 2) / b[carrier];
    const damper = (damping * frequency) / b[carrier];
    const [low, high] = rig.joints[carrier].range ?? [-0.5, 0.5];
    const push = drive === "cart" ? (damper * frequency * (high - low)) / 4 : 1.6 * facts.limits[0];
    return [
      { [name]: push },
      4.5,
      spring,
      damper,
      ...(drive === "arm" ? [0.75, 0.16] : [0.6, 0.35]),
    ];
  }
  const swings = Object.entries(pushes).map(([name, push]) => {
    const link = facts.names.indexOf(name);
    return { link, frequency: frequencyOf(link), push: Math.sign(b[link]) * push };
  });
  return { swings, carrier, drive, gain, spring, damper, catchTilt, catchEnergy };
}
