// The five graded challenges, sized for any rig from its own mechanics.
import { loadEngine } from "furiko/engine";
import { checkChoice } from "../../engine/checks.js";
import { PERIOD, VERSION } from "./challenge-file.js";
import { inspect } from "./course.js";
import { rolesOf } from "./roles.js";
import { rounded } from "./rounded.js";

/** @import { Rig, RigFile } from "furiko/engine" */
/** @import { ChallengeFile } from "./challenge-file.js" */

/** From the easiest. Once released, a name stays. */
export const CHALLENGES = Object.freeze(["hold", "centre", "pokes", "swing-up", "swing-up-delay"]);

/** rad, where the rig starts upright. */
const TOLERANCE = 0.02;
const LARGEST_LEAN = 0.15;
/** Each poke's time in s, and its share of a nudge. */
const POKES = [
  [0.5, 0.5],
  [3, -0.75],
  [5.5, 1],
];
/** The delay, in the time that the fastest unstable motion takes to grow by a factor of e. */
const DELAY_SHARE = 0.2;

/** @param {Rig} rig */
const carrierOf = (rig) => rolesOf(rig).find(({ part, isRate }) => part === "carrier" && !isRate);

/** @type {(rig: Rig) => string[]} Those of `CHALLENGES` that make sense on it. */
export const challengesOf = (rig) =>
  CHALLENGES.filter((name) => name !== "centre" || carrierOf(rig));

/** @type {(rig: Rig) => Partial<ChallengeFile>} */
function centring(rig) {
  const { name = "", unit } = carrierOf(rig) ?? {};
  const [low, high] = rig.joints.find((joint) => joint.name === name)?.range ?? [-1, 1];
  const offset = rounded(Math.min((high - low) / 4, unit === "m" ? 0.5 : 1));
  return { offsets: { [name]: offset }, centre: rounded(offset / 20) };
}

/**
 * @param {string | RigFile} source A rig's name, or a rig file.
 * @param {string} name
 * @returns {Promise<ChallengeFile>}
 */
export async function gradedChallenge(source, name) {
  const engine = await loadEngine();
  const rig = await engine.loadRig(source);
  const file = { version: VERSION, name, rig: source };
  // It is refused when it is loaded.
  if (rig.motors.length === 0 || rig.links.length === 0) return file;
  checkChoice(`a challenge on ${rig.name}`, name, challengesOf(rig));
  const { poles, nudges } = inspect(engine, { rig, timeStep: PERIOD }, (simulation) => ({
    poles: simulation.poles(),
    nudges: rig.links.map((_, link) => simulation.impulses(link + 1).nudge),
  }));

  if (name === "swing-up") return { ...file, start: "hanging" };
  if (name === "swing-up-delay") {
    const fastest = Math.max(1, ...(poles?.open ?? []).map(({ re }) => re));
    const steps = Math.max(1, Math.round(DELAY_SHARE / fastest / PERIOD));
    return { ...file, start: "hanging", delay: Number((steps * PERIOD).toFixed(3)) };
  }
  const upright = { ...file, tolerance: TOLERANCE };
  if (name === "centre") return { ...upright, ...centring(rig) };
  if (name === "hold") {
    const lean = Math.min(LARGEST_LEAN, (poles?.recoverableTilt || TOLERANCE) / 2);
    return { ...upright, offsets: { [rig.links[0]]: rounded(lean) } };
  }
  const pokes = POKES.map(([time, share], i) => {
    const link = i % rig.links.length;
    return { time, link: link + 1, impulse: rounded(share * nudges[link]) };
  });
  return { ...upright, pokes };
}
