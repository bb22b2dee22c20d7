// The numbers in the starters, from a rig's own linear model.
import { rounded } from "../rounded.js";

/** @import { PumpGains } from "../../../../rigs/challenge-types.js" */
/** @import { Course } from "../course.js" */

/**
 * @typedef {object} PumpLayout
 * @property {{ link: number, frequency: number, push: number }[]} swings Each link that is pumped:
 *   its place in the state, its ω in rad/s, and the input that raises its energy near the top.
 * @property {number} carrier The place of the joint that the motor drives.
 * @property {"wheel" | "cart" | "arm"} drive A wheel turns the link itself. The others move its
 *   pivot, and a cart has little room to do so.
 */

/** @typedef {PumpLayout & Omit<PumpGains, "pushes">} Pump */

/**
 * For any rig with one link. The driven joint's speed settles at `damping` times the link's ω, and
 * its position at `stiffness` times ω. Each row was found by trial, on rigs with that drive.
 */
const PUMPS = {
  cart: { damping: 7, stiffness: 0.25, gain: 3, catchTilt: 0.6, catchEnergy: 0.5 },
  arm: { damping: 1.5, stiffness: 1.6, gain: 4.5, catchTilt: 0.75, catchEnergy: 0.16 },
  wheel: { damping: 0.04, stiffness: 0, gain: 4.5, catchTilt: 0.6, catchEnergy: 0.35 },
};
/** The share of its rail by which a cart is swung each way. */
const STROKE = 0.3;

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
  const { rig, hints, roles, facts } = course;
  const [price, time, joints] = [rig.timeWeight ?? 1, fallingTime(course), rig.positions.length];
  const shares = roles.map(({ name, part, isRate }, i) => {
    if (hints.prices) return hints.prices[name];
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
  const { rig, hints, roles, facts } = course;
  if (!hints.pump && !isSimple(course)) return undefined;
  const joints = rig.positions.length;
  const carrier = facts.names.indexOf(rig.motors[0].joint);
  const isDirect = roles[joints + carrier].part === "free";
  const drive = isDirect ? "wheel" : roles[carrier].unit === "m" ? "cart" : "arm";
  const [a, b] = [facts.A.slice(joints), facts.B.slice(joints).map(([entry]) => entry)];
  /** With its pivot held still. */
  const frequencyOf = (/** @type {number} */ link) =>
    Math.sqrt(Math.abs(a[link][link] - (isDirect ? 0 : (b[link] / b[carrier]) * a[carrier][link])));

  const { pushes, ...gains } = hints.pump ?? scaled();

  /** @returns {PumpGains} */
  function scaled() {
    const [name] = rig.links;
    const frequency = frequencyOf(facts.names.indexOf(name));
    const { damping, stiffness, ...catching } = PUMPS[drive];
    // Back-EMF and friction already give some of the damping.
    const own = -a[carrier][joints + carrier];
    const whole = Math.max(damping * frequency, own) / b[carrier];
    const spring = roles[carrier].part === "free" ? 0 : stiffness * frequency * whole;
    const [low, high] = rig.joints[carrier].range ?? [-0.5, 0.5];
    const push =
      drive === "cart" ? STROKE * (high - low) * frequency * whole : 1.6 * facts.limits[0];
    return { pushes: { [name]: push }, spring, damper: whole - own / b[carrier], ...catching };
  }
  const swings = Object.entries(pushes).map(([name, push]) => {
    const link = facts.names.indexOf(name);
    return { link, frequency: frequencyOf(link), push: Math.sign(b[link]) * push };
  });
  return { swings, carrier, drive, ...gains };
}
