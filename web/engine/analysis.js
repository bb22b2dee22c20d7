// `furiko/analysis`: the lessons' numerics (cpp/analysis), in a second WebAssembly module.
// A run is described by a simulation, which the engine has already checked.
import createModule, { bytes } from "#wasm/analysis";
import { Fan } from "./analysis-fan.js";
import { designRegulator } from "./analysis-regulator.js";
import { checkChoice, checkNumber } from "./checks.js";
import { instantiate } from "./instantiate.js";

/** @import { Simulation } from "./index.js" */

/**
 * @typedef {object} Convergence
 * @property {{ timeStep: number, error: number, evaluations: number }[]} trials The longest step
 *   first: s, m, and evaluations of the forces for each simulated second.
 * @property {number | null} order Null where the errors are all rounding.
 */

/**
 * @typedef {object} EnergyReport
 * @property {"bounded" | "grows" | "decays" | "rounding" | "blows-up"} trend
 * @property {number} time s that the run lasted.
 * @property {number} finalError As a share of the starting energy.
 * @property {number} worstError The same, in magnitude.
 * @property {number} evaluations Of the forces, a step.
 */

/** @typedef {Awaited<ReturnType<typeof start>>} Analysis */
/** @typedef {import("./analysis-regulator.js").Regulator} Regulator */

/** Steps between two pauses of a study: a few milliseconds with the dearest method. */
const SLICE = 2000;

/** @param {Simulation} simulation */
const describe = ({ options, parameters }) => ({ ...options, parameters });

async function start() {
  const module = await instantiate(createModule, bytes);
  /** @type {Record<string, any>} */
  const studies = { "double-pendulum": module.PendulumStudy, orbit: module.OrbitStudy };

  return {
    /** How many times finer the step of a fan's repetition is. */
    refinement: /** @type {number} */ (module.refinement),
    /** rad: a run is trusted until it is this far from that repetition. */
    trustedGap: /** @type {number} */ (module.trustedGap),

    /**
     * @param {Simulation} simulation A double pendulum; the fan's first one repeats it from step 0.
     * @param {{ count: number, spread: number }} fan The first angles span `spread` radians.
     */
    createFan(simulation, { count, spread }) {
      checkChoice("the rig of a fan", simulation.options.rig, ["double-pendulum"]);
      checkNumber("count", count, { min: 2, max: 100, whole: true });
      checkNumber("spread", spread, { min: 1e-15, max: 1, unit: "rad" });
      return new Fan(new module.Fan(describe(simulation), count, spread));
    },

    /**
     * The LQR of a linear model, such as `linearise()` gives, for weights of the caller's.
     * @param {{ a: number[][], b: number[][] }} model
     * @param {{ q: unknown, r: unknown, period: number }} weights Each is a diagonal, or rows. The
     *   inputs are held for `period` seconds.
     */
    regulator: (model, weights) => designRegulator(module.regulator, model, weights),

    /**
     * Measures a simulation's integrator on its rig. It yields often, so that a page stays alive.
     * @param {Simulation} simulation
     * @param {number} duration s, of the run whose energy is watched.
     * @returns {Generator<void, Convergence & { energy: EnergyReport }>}
     */
    *study(simulation, duration) {
      const rig = checkChoice("the rig of a study", simulation.options.rig, Object.keys(studies));
      const { timeStep } = simulation;
      checkNumber("duration", duration, { min: 10 * timeStep, max: 1e9 * timeStep, unit: "s" });
      const handle = new studies[rig](describe(simulation), Math.round(duration / timeStep));
      try {
        const convergence = handle.convergence();
        do yield;
        while (!handle.watchEnergy(SLICE));
        return { ...convergence, energy: handle.energy() };
      } finally {
        handle.delete();
      }
    },
  };
}

/** @type {Promise<Analysis> | undefined} */
let loading;

export const loadAnalysis = () => (loading ??= start());
