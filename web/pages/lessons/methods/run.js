import { stepsIn } from "furiko/export";
import { PeakHistory } from "../runs/history.js";
import { Race, Runner } from "../runs/race.js";
import { advanceInStrides } from "../runs/sampled-run.js";
import { runsOf } from "./settings.js";

/** @import { Engine } from "furiko/engine" */
/** @import { Settings } from "../fields.js" */

/** Seconds of each tip's path that show. */
const TRAIL_SECONDS = { orbit: 12, "double-pendulum": 2 };
const INTERVAL = 0.01;
const PLOTTED_POINTS = 300;
/** A logarithmic axis has no zero. */
const LEAST_ERROR = 1e-17;

/** The five methods side by side, and the size of their energy errors over time. */
export class MethodsRun extends Race {
  /**
   * @param {Engine} engine
   * @param {Settings} settings
   */
  constructor(engine, settings) {
    const trail = TRAIL_SECONDS[/** @type {keyof typeof TRAIL_SECONDS} */ (settings.rig)];
    super(runsOf(settings).map((options) => new Runner(engine, options, trail)));
    this.settings = settings;
    this.errors = new PeakHistory(this.runners.length, PLOTTED_POINTS);
  }

  /** @param {number} steps */
  advance(steps) {
    advanceInStrides(this, steps, stepsIn(INTERVAL, this.timeStep), (count) =>
      super.advance(count),
    );
  }

  sample() {
    const sizes = this.runners.map(({ hasFailed, energyError }) =>
      hasFailed ? null : Math.abs(energyError) || LEAST_ERROR,
    );
    this.errors.add(this.time, sizes);
  }
}
