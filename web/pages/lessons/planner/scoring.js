// The scored runs. They are made out of sight and as fast as can be, so no touch changes them.
import { Sandbox, Trial, errorOf } from "furiko/challenge";
import { complainOfLoading } from "../state.js";

/** @import { Course, Score } from "furiko/challenge" */
/** @import { StampedGesture } from "furiko/engine" */

/**
 * @typedef {object} ScoredRun
 * @property {Score} score
 * @property {(number | null)[][]} tilts Degrees from upright, for each link, at every sample.
 * @property {number[][]} inputs Percent of each motor's limit.
 * @property {StampedGesture[]} gestures They repeat the run.
 */

/** Steps between samples. */
export const STRIDE = 5;

/** @type {(course: Course, code: string) => Promise<Sandbox | void>} None where memory is short. */
export const startSandbox = (course, code) => Sandbox.start(course, code).catch(complainOfLoading);

/**
 * @param {Course} course
 * @param {() => ConstructorParameters<typeof Trial>[1]} createDriver
 * @returns {Generator<void, ScoredRun>}
 */
export function* recordRun(course, createDriver) {
  const { rig, facts } = course;
  const links = rig.links.map((name) => facts.names.indexOf(name));
  /** @type {ScoredRun["tilts"]} */
  const tilts = links.map(() => []);
  /** @type {ScoredRun["inputs"]} */
  const inputs = facts.limits.map(() => []);
  const trial = new Trial(course, createDriver());
  try {
    const { simulation } = trial;
    for (;;) {
      const error = errorOf(course, simulation.state);
      tilts.forEach((column, i) => {
        const degrees = (error[links[i]] * 180) / Math.PI;
        // A gap, and no line across the plot, where an angle wraps round.
        column.push(Math.abs(degrees - (column.at(-1) ?? degrees)) > 180 ? null : degrees);
      });
      inputs.forEach((column, i) => column.push((100 * simulation.inputs[i]) / facts.limits[i]));
      if (trial.isOver) break;
      trial.advance(STRIDE);
      yield;
    }
    return {
      score: /** @type {Score} */ (trial.score),
      tilts,
      inputs,
      gestures: simulation.gestures,
    };
  } finally {
    trial.dispose();
  }
}
