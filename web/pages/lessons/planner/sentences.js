// What the lesson says about a challenge, a score and the starters.
import { translate } from "./words.js";

/** @import { Course, Score, Starter } from "furiko/challenge" */
/** @import { Setup } from "./settings.js" */

/** @type {(setup: Setup) => string} */
export function brief({ course: { challenge, roles, hints }, settings, isAltered }) {
  const { name, start, offsets, pokes, duration, tolerance, centre, mayFall } = challenge;
  /** @param {string} key */
  const unitOf = (key) => roles.find((role) => role.name === key)?.unit;
  const moved = Object.entries(offsets).map(
    ([key, value]) => `${key} ${value}\u00a0${unitOf(key)}`,
  );
  const carrier = roles.find(({ part, isRate }) => part === "carrier" && !isRate);
  return [
    settings.challenge === "file" && name && translate("brief.name", { name }),
    translate(start === "hanging" && hints.lying ? "brief.lying" : `brief.${start}`),
    moved.length > 0 && translate("brief.offsets", { offsets: moved.join(", ") }),
    pokes.length > 0 &&
      translate("brief.pokes", { times: pokes.map(({ time }) => time).join(", ") }),
    translate("brief.goal", { tolerance, duration }),
    centre &&
      translate("brief.centre", {
        name: carrier?.name ?? "",
        centre: `${centre}\u00a0${carrier?.unit}`,
      }),
    !mayFall && translate("brief.noFall"),
    isAltered && translate("brief.altered"),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {(score: Score) => string} */
export function failureText({ failure, at }) {
  if (!failure) return "";
  const { code, line = 0, detail } = failure;
  const cause = translate(`failure.${code}`, { detail });
  return translate(line ? "failure.atLine" : "failure.at", { line, time: at, cause });
}

/** Costs that differ by a smaller share look the same in the table. */
const TIE = 1e-4;

/** @type {(own?: Score, planner?: Score) => boolean} */
export const hasWon = (own, planner) =>
  Boolean(planner) && (own?.cost ?? Infinity) < (1 - TIE) * (planner?.cost ?? Infinity);

/** @type {(own: Score, planner?: Score) => string} */
export function verdict(own, planner) {
  const { result, at, culprit = "", cost = 0 } = own;
  if (result !== "passed") return translate(`verdict.${result}`, { time: at, name: culprit });
  if (!planner) return "";
  if (planner.cost === undefined) return translate("verdict.alone");
  if (Math.abs(cost - planner.cost) <= TIE * planner.cost) return translate("verdict.tie");
  if (!planner.cost) return translate("verdict.passed");
  const percent = Number((100 * Math.abs(cost / planner.cost - 1)).toPrecision(2));
  return translate(cost < planner.cost ? "verdict.won" : "verdict.lost", { percent });
}

/** @type {(starters: Starter[], course: Course) => string} What each can do on this rig. */
export function starterNote([pid, lqr, pump], { rig, challenge }) {
  const sticks = Object.entries(rig.parameters).some(
    ([name, usual]) => name.endsWith(".friction") && (challenge.parameters[name] ?? usual.default),
  );
  if (lqr.passes?.includes("swing-up")) return translate("starter.bothRise");
  return [
    lqr.passes ? (pid.code ? "starter.bothBalance" : "starter.lqrBalances") : "starter.untried",
    !pid.code && "starter.noPid",
    pump.code ? pump.passes && "starter.swings" : "starter.noPump",
    sticks && "starter.friction",
  ]
    .flatMap((key) => (key ? translate(key) : []))
    .join(" ");
}
