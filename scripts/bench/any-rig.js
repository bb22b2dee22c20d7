// Starts, goals and swing-ups for any rig, measured from outside the engine. Its tests use it too.
import { seededUniform, withSimulation } from "./trial.js";

/** @import { Engine, Rig, Simulation } from "furiko/engine" */

const { PI, abs } = Math;
const STEPS_A_LOOK = 5;

/** @param {Rig} rig */
export const hangingState = (rig) => Array(2 * rig.joints.length).fill(0);

/**
 * Links at any angle and up to 3 rad/s. Other joints rest, within the middle half of any range.
 * @param {Rig} rig
 * @param {number} count
 */
export function randomStates({ joints, links }, count) {
  const uniform = seededUniform(7);
  return Array.from({ length: count }, () => [
    ...joints.map(({ name, range }) => {
      if (range) return range[0] + uniform(0.25, 0.75) * (range[1] - range[0]);
      return links.includes(name) ? uniform(-PI, PI) : 0;
    }),
    ...joints.map(({ name }) => (links.includes(name) ? uniform(-3, 3) : 0)),
  ]);
}

/**
 * Every way to have each link up or down, with all up first.
 * @param {Rig} rig
 */
export const goalsOf = ({ links }) =>
  Array.from({ length: 2 ** links.length }, (_, bits) =>
    links.map((_, link) => ((bits >> link) & 1 ? "down" : "up")),
  );

/**
 * Each link points within 0.1 rad of its goal and turns at under 0.5 rad/s, and an arm or a cart
 * moves at under 1 rad/s or m/s.
 * @param {Simulation} run
 * @param {readonly string[]} goal
 */
function isSteady(run, goal) {
  const { joints, links, steerable } = run.rig;
  const rates = run.state.slice(joints.length);
  const isSlow = joints.every(({ name }, j) =>
    links.includes(name) ? abs(rates[j]) < 0.5 : name !== steerable || abs(rates[j]) < 1,
  );
  return (
    isSlow &&
    goal.every((way, link) => {
      const [foot, tip] = [0, 1].map((fraction) => run.pointOn(link + 1, fraction));
      const [x, y, z] = tip.map((value, i) => value - foot[i]);
      return Math.atan2(Math.hypot(x, y), way === "up" ? z : -z) < 0.1;
    })
  );
}

/**
 * 0 in the middle of every range, and 1 at an end stop.
 * @param {Simulation} run
 */
function shareOfRange({ rig, state }) {
  const shares = rig.joints.map(({ range }, j) =>
    range ? abs(2 * state[j] - range[0] - range[1]) / (range[1] - range[0]) : 0,
  );
  return Math.max(...shares);
}

/**
 * Runs until it has been steady at the goal for a second. `seconds` is when that began, or
 * Infinity; `range` and `energy` are the largest share of a range and the most energy on the way.
 * @param {Simulation} run
 * @param {number} timeout s
 * @param {readonly string[]} [goal] Default all up.
 */
export function reach(run, timeout, goal = goalsOf(run.rig)[0]) {
  const start = run.time;
  const most = { range: 0, energy: -Infinity };
  let entry = Infinity;
  while (run.time - start <= timeout + 1) {
    run.advance(STEPS_A_LOOK);
    most.range = Math.max(most.range, shareOfRange(run));
    most.energy = Math.max(most.energy, run.energy);
    entry = isSteady(run, goal) ? Math.min(entry, run.time) : Infinity;
    if (run.time - entry >= 1) return { seconds: entry - start, ...most };
  }
  return { seconds: Infinity, ...most };
}

/**
 * Each change begins after a second of balance at the goal that it leaves.
 * @param {Engine} engine
 * @param {Rig} rig A cart and a chain of rods, each of which hangs from the last at an angle of 0.
 * @param {number} timeout s
 * @param {number} stride It makes one in this many of all the changes.
 */
export function changesOfGoal(engine, rig, timeout, stride) {
  const goals = goalsOf(rig);
  return goals
    .flatMap((from) => goals.filter((to) => to !== from).map((to) => ({ from, to })))
    .filter((_, i) => (i + 1) % stride === 0)
    .map(({ from, to }) => {
      const angles = from.map((way, link) => (way === (from[link - 1] ?? "down") ? 0 : PI));
      const state = hangingState(rig).toSpliced(1, angles.length, ...angles);
      return withSimulation(engine, { rig, state, goal: from }, (run) => {
        if (reach(run, 1, from).seconds > 0.1) throw new Error(`${state} is not at ${from}`);
        run.setGoal(to);
        return reach(run, timeout, to);
      });
    });
}
