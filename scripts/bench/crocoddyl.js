// Processor time to a plan beside Crocoddyl: the same cart-poles, guesses and outside judge.
import { loadEngine } from "furiko/engine";
import createModule, { bytes } from "#wasm/solver";
import { instantiate } from "../../web/engine/instantiate.js";
import { mechanismAsWritten } from "../../web/engine/tree-rig.js";
import { median, printTable } from "./figures.js";
import { askPeer } from "./peer.js";

/** @import { RigFile } from "../../web/engine/rig-file.js" */

const LANES = [0, 1, 2, 3];
const BATCHES = 4;
const REPEATS = 11;

/** The intervals and iterations are about the planner's own for each rig. Durations are in s. */
const PROBLEMS = {
  "cart-pole": { coarseIntervals: 16, intervals: 52, refinements: 28 },
  "double-cart-pole": { coarseIntervals: 32, intervals: 92, refinements: 28 },
  "triple-cart-pole": { coarseIntervals: 92, intervals: 192, refinements: 47 },
};
const DURATIONS = { shortest: 0.04, longest: 6 };

/**
 * Crocoddyl's forward dynamics have no damping, so neither solver gets any.
 * @type {(file: RigFile) => import("furiko/engine").RigFile}
 */
const undamped = (file) => ({
  ...file,
  bodies: file.bodies.map((body) => ({ ...body, joint: { ...body.joint, damping: 0 } })),
});

/**
 * Our answers to one guess in each lane, from hanging.
 * @param {any} solver
 * @param {number[]} hanging
 */
function solveBatch(solver, hanging) {
  const guesses = LANES.map((lane) => solver.guess(lane));
  const times = Array.from({ length: REPEATS }, () => {
    const before = process.cpuUsage();
    solver.solve(hanging);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return LANES.map((lane) => ({
    guess: guesses[lane],
    answer: { ...solver.answer(lane), milliseconds: median(times) / LANES.length },
  }));
}

/** @param {{ milliseconds: number, cost: number | null }[]} scores A failure has no cost. */
function summaryOf(scores) {
  const costs = scores.flatMap(({ cost }) => cost ?? []);
  return {
    accepted: `${costs.length} of ${scores.length}`,
    "ms a plan": scores.reduce((sum, it) => sum + it.milliseconds, 0) / costs.length,
    "median cost": median(costs) ?? "",
    "least cost": Math.min(...costs),
  };
}

export async function printCrocoddylComparison() {
  const engine = await loadEngine();
  const { Solver } = /** @type {any} */ (await instantiate(createModule, bytes));
  const rows = [];
  for (const [name, sizes] of Object.entries(PROBLEMS)) {
    const rig = await engine.loadRig(name);
    const { file } = await engine.loadRig(undamped(/** @type {RigFile} */ (rig.file)));
    const mechanism = mechanismAsWritten(/** @type {RigFile} */ (file), rig.links);
    const solver = new Solver({ ...sizes, ...DURATIONS, mechanism }, 1);
    const hanging = Array(2 * rig.joints.length).fill(0);
    const trials = Array.from({ length: BATCHES }, () => solveBatch(solver, hanging)).flat();
    const problem = { ...solver.cost(), file, trials };
    solver.delete();
    const { ours, theirs, tuning } = askPeer("crocoddyl=3.2", "crocoddyl_peer.py", problem);
    rows.push(
      { rig: name, solver: "Furiko", ...summaryOf(ours), tuning: "" },
      { rig: name, solver: "Crocoddyl", ...summaryOf(theirs), tuning },
    );
  }
  printTable("Processor time to an accepted plan from hanging, with that of the failures", rows);
}
