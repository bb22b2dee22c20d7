// The pendubot and the acrobot under the rules of DFKI's RealAIGym simulation task, version 2.
import { loadEngine } from "furiko/engine";
import { printTable } from "./figures.js";
import { withSimulation } from "./trial.js";

const SECONDS = 10;
const GOAL_HEIGHT = 0.45; // m, of the tip above the shoulder
const SEEDS = 20;
const HASTY_TIME_WEIGHT = 1000;

/**
 * Ten seconds from hanging. Each of five quantities, over its scale, costs a fifth of tanh(π x).
 * @param {import("furiko/engine").Simulation} run
 */
export function taskScore(run) {
  const { timeStep: step, geometry, options } = run;
  const count = Math.round(SECONDS / step);
  const joints = (/** @type {number[]} */ [first, second]) => [first, second - first];
  const motor = options.rig === "pendubot" ? 0 : 1;
  let [seconds, work, effort, speed, changes, squaredChanges] = [0, 0, 0, 0, 0, 0];
  for (let i = 0; i < count; i += 1) {
    const { state: before, input: lastInput } = run;
    run.advance(1);
    const { input } = run;
    if (run.pointOn(2, 1)[2] - geometry.axleHeight <= GOAL_HEIGHT) seconds = run.time + step;
    work += Math.abs(input * (joints(run.state)[motor] - joints(before)[motor]));
    effort += input ** 2 * step;
    speed += Math.hypot(...joints(before.slice(2))) ** 2 * step;
    const change = i === 0 ? 0 : input - lastInput;
    changes += change;
    squaredChanges += change ** 2;
  }
  const roughness = Math.sqrt(squaredChanges / (count - 1) - (changes / (count - 1)) ** 2);
  const scaled = [seconds / 20, work / 60, effort / 20, roughness / 0.1, speed / 400];
  const penalty = scaled.reduce((sum, x) => sum + Math.tanh(Math.PI * x), 0) / scaled.length;
  return { seconds, score: seconds < SECONDS ? 1 - penalty : 0 };
}

export async function printLeaderboard() {
  const engine = await loadEngine();
  const rows = ["pendubot", "acrobot"].map((rig) => {
    const scoreOf = (/** @type {object} */ options) =>
      withSimulation(engine, { rig, ...options }, taskScore);
    const bySeed = Array.from({ length: SEEDS }, (_, i) => scoreOf({ seed: i + 1 }));
    const hasty = scoreOf({ timeWeight: HASTY_TIME_WEIGHT });
    return {
      rig,
      score: bySeed[0].score,
      [`worst of ${SEEDS} seeds`]: Math.min(...bySeed.map(({ score }) => score)),
      "time, s": bySeed[0].seconds,
      [`time at timeWeight ${HASTY_TIME_WEIGHT}, s`]: hasty.seconds,
      "score there": hasty.score,
    };
  });
  printTable("RealAIGym's simulation task, our own runs", rows);
}
