import { stepsIn } from "../../../export/replay.js";
import { PeakHistory } from "../runs/history.js";
import { SampledRun, endOf } from "../runs/sampled-run.js";
import { Trace } from "../runs/trace.js";

/** @import { Gesture, Simulation } from "furiko/engine" */
/** @import { Analysis } from "../../../engine/analysis.js" */
/** @import { Steppable } from "../../../export/replay.js" */
/** @import { Settings } from "../fields.js" */

/** Seconds between the points of the tip's path: a few centimetres at its fastest. */
const INTERVAL = 0.004;
const PLOTTED_POINTS = 1000;
/** rad. A logarithmic axis has no zero. */
const LEAST_GAP = 1e-17;

/** The pendulum, its tip's whole path, and the fan that runs beside it. */
export class ChaosRun extends SampledRun {
  /** The fan's separation, and the gap to the run at a finer step. */
  gaps = new PeakHistory(2, PLOTTED_POINTS);

  /**
   * @param {Analysis} analysis
   * @param {Settings} settings
   * @param {{ simulation: Simulation, driver?: Steppable }} rig At step 0.
   */
  constructor(analysis, settings, { simulation, driver }) {
    super(simulation, INTERVAL, driver);
    const { count, spread, duration } = (this.settings = settings);
    this.lastStep = stepsIn(duration, this.timeStep);
    this.path = new Trace(Math.ceil((this.lastStep / this.stride + 2) / 2));
    this.fan = analysis.createFan(simulation, { count, spread });
    this.sample();
  }

  /** s between the points of `path`. */
  get interval() {
    return this.stride * this.timeStep;
  }

  get tip() {
    return endOf(this.simulation, 2);
  }

  /** @param {number} steps */
  advanceBetweenSamples(steps) {
    this.fan.advance(steps);
    super.advanceBetweenSamples(steps);
  }

  sample() {
    const { separation, stepGap } = this.fan;
    this.path.add(this.tip);
    this.gaps.add(
      this.simulation.time,
      [separation, stepGap].map((gap) => gap || LEAST_GAP),
    );
  }

  /** @param {Gesture} gesture */
  apply(gesture) {
    super.apply(gesture);
    this.follow(gesture);
  }

  /** @param {Gesture} gesture */
  follow(gesture) {
    this.fan.apply(gesture);
  }

  dispose() {
    super.dispose();
    this.fan.dispose();
  }
}
