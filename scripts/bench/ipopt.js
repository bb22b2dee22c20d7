// One solve beside CasADi with IPOPT: the same problem, the same guesses and the same scoring.
import { loadEngine } from "furiko/engine";
import createModule, { bytes } from "#wasm/solver";
import { instantiate } from "../../web/engine/instantiate.js";
import { median, milliseconds, printTable } from "./figures.js";
import { askPeer } from "./peer.js";
import { seededStarts, START_KINDS, withSimulation } from "./trial.js";

const LANES = [0, 1, 2, 3];
const STARTS_OF_A_KIND = 4;
const BATCHES = 2;
const ARM_ANGLE = 2;
/** Durations are in seconds. */
const PROBLEM = { coarseIntervals: 16, intervals: 64, refinements: 28, shortest: 0.04, longest: 3 };

/** @typedef {{ milliseconds: number, cost: number | null, openLoopCost: number | null }} Score */

/**
 * The arm's angle plays no part, so IPOPT is spared it.
 * @param {number[][]} penalty
 */
function withoutArmAngle(penalty) {
  if (penalty[ARM_ANGLE].some((weight) => Math.abs(weight) > 1e-6)) {
    throw new Error("the penalty on the end weighs the arm's angle");
  }
  return penalty.toSpliced(ARM_ANGLE, 1).map((row) => row.toSpliced(ARM_ANGLE, 1));
}

/**
 * @param {any} solver
 * @param {number[]} state
 */
function solveBatch(solver, state) {
  const guesses = LANES.map((lane) => solver.guess(lane));
  const time = median(Array.from({ length: 21 }, () => milliseconds(() => solver.solve(state))));
  return LANES.map((lane) => ({
    start: state.toSpliced(ARM_ANGLE, 1),
    guess: guesses[lane],
    answer: { ...solver.answer(lane), milliseconds: time / LANES.length },
  }));
}

/** @param {Score[]} scores In the order of the starts. */
function summaryOf(scores) {
  const costs = scores.map(({ cost }) => cost ?? Infinity);
  const each = BATCHES * LANES.length;
  const bestOfEachStart = Array.from({ length: costs.length / each }, (_, i) =>
    Math.min(...costs.slice(i * each, (i + 1) * each)),
  );
  return {
    "ms a solve": median(scores.map((it) => it.milliseconds)),
    failures: scores.filter(({ cost }) => cost === null).length,
    "failures in open loop": scores.filter(({ openLoopCost }) => openLoopCost === null).length,
    "cost of a solve": median(costs),
    "cost of a start's best guess": median(bestOfEachStart),
  };
}

export async function printIpoptComparison() {
  const { Solver } = /** @type {any} */ (await instantiate(createModule, bytes));
  const solver = new Solver(PROBLEM, 1);
  const { timeWeight, penalty } = solver.cost();
  const trials = START_KINDS.flatMap((kind) => seededStarts("twin-rotary", kind, STARTS_OF_A_KIND))
    .flatMap((state) => Array(BATCHES).fill(state))
    .flatMap((state) => solveBatch(solver, state));
  solver.delete();

  const parameters = withSimulation(await loadEngine(), {}, (run) => run.parameters);
  /** @type {Record<"ours" | "theirs", Score[]>} A failure has no cost. */
  const scores = askPeer("casadi=3.7.2", "ipopt.py", {
    ...PROBLEM,
    parameters,
    timeWeight,
    penalty: withoutArmAngle(penalty),
    trials,
  });
  const [ours, theirs] = [scores.ours, scores.theirs].map(summaryOf);
  const rows = Object.entries({ Furiko: ours, "CasADi with IPOPT": theirs }).map(([name, it]) => ({
    solver: name,
    ...it,
    "speed over IPOPT": theirs["ms a solve"] / it["ms a solve"],
  }));
  printTable(
    `One solve (medians of ${trials.length}). Furiko solves four at once, screens on ` +
      `${PROBLEM.coarseIntervals} intervals, refines on ${PROBLEM.intervals}, and has no test of ` +
      `convergence. IPOPT solves on ${PROBLEM.intervals} to its tolerance, with compiled functions.`,
    rows,
  );
}
