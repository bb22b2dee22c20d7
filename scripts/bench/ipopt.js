// One solve beside CasADi with IPOPT: the same problem, from the same guesses.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { loadEngine } from "furiko/engine";
import createModule, { bytes } from "#wasm/solver";
import { instantiate } from "../../web/engine/instantiate.js";
import { condaPrefix } from "../toolchain/conda.js";
import { ROOT } from "../build/paths.js";
import { median, milliseconds, printTable } from "./figures.js";
import { seededStarts, START_KINDS, withSimulation } from "./trial.js";

const LANES = [0, 1, 2, 3];
const STARTS_OF_A_KIND = 4;
const BATCHES = 2;

/** @typedef {{ start: number[], duration: number, inputs: number[] }} Guess */
/** @typedef {{ cost: number, milliseconds: number }} Solve */

/**
 * @param {object} problem
 * @param {Guess[]} guesses
 * @returns {Solve[]}
 */
function solveWithIpopt(problem, guesses) {
  const python = join(condaPrefix("casadi=3.7.2"), "bin", "python");
  const output = execFileSync(python, [join(ROOT, "scripts", "bench", "ipopt.py")], {
    input: JSON.stringify({ ...problem, guesses }),
    env: { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" },
    encoding: "utf8",
  });
  return JSON.parse(output);
}

/** @param {Solve[]} solves In the order of the starts. */
function bestOfEachStart(solves) {
  const each = BATCHES * LANES.length;
  return Array.from({ length: solves.length / each }, (_, i) =>
    Math.min(...solves.slice(i * each, (i + 1) * each).map(({ cost }) => cost)),
  );
}

export async function printIpoptComparison() {
  const { Solver } = /** @type {any} */ (await instantiate(createModule, bytes));
  const solver = new Solver(1);
  const [timeWeight, intervals, shortest, longest, ...penalty] = solver.problem();
  const parameters = withSimulation(await loadEngine(), {}, (run) => run.parameters);

  /** @type {Guess[]} */
  const guesses = [];
  /** @type {Solve[]} */
  const ours = [];
  for (const state of START_KINDS.flatMap((kind) =>
    seededStarts("twin-rotary", kind, STARTS_OF_A_KIND),
  )) {
    const start = state.toSpliced(2, 1); // The arm's angle plays no part.
    for (let batch = 0; batch < BATCHES; batch += 1) {
      for (const [duration, ...inputs] of LANES.map((lane) => solver.guess(lane))) {
        guesses.push({ start, duration, inputs });
      }
      const time = median(
        Array.from({ length: 21 }, () => milliseconds(() => solver.solve(start))),
      );
      for (const cost of LANES.map((lane) => solver.cost(lane))) {
        ours.push({
          cost: Number.isFinite(cost) ? cost : Infinity,
          milliseconds: time / LANES.length,
        });
      }
    }
  }
  solver.delete();

  const problem = { parameters, timeWeight, intervals, shortest, longest, penalty };
  const theirs = solveWithIpopt(problem, guesses);
  const timeOf = (/** @type {Solve[]} */ solves) => median(solves.map((it) => it.milliseconds));
  const rows = Object.entries({ Furiko: ours, "CasADi with IPOPT": theirs }).map(
    ([name, solves]) => ({
      solver: name,
      "ms a solve": timeOf(solves),
      "speed over IPOPT": timeOf(theirs) / timeOf(solves),
      "cost of a solve": median(solves.map(({ cost }) => cost)),
      "cost of a start's best guess": median(bestOfEachStart(solves)),
    }),
  );
  printTable(`One solve (medians of ${guesses.length}; Furiko solves four at once)`, rows);
}
