import { PeakHistory } from "../runs/history.js";
import { SampledRun, endOf } from "../runs/sampled-run.js";
import { Trace } from "../runs/trace.js";
import { lastStepOf } from "./settings.js";

/** @import { Analysis } from "furiko/analysis" */
/** @import { Settings } from "../fields.js" */
/** @import { Rig } from "../runs/sampled-run.js" */

/** Seconds between the points of the tip's path: a few centimetres at its fastest. */
const INTERVAL = 0.004;
const PLOTTED_POINTS = 1000;
/** rad. A logarithmic axis has no zero. */
const LEAST_GAP = 1e-17;

/** The pendulum, its tip's whole path, and the fan that runs beside it. */
export class ChaosRun extends SampledRun {
  /** The fan's separation, and the gap to the run at a finer step. */
  gaps = new PeakHistory(2, PLOTTED_POINTS);
  #fanSteps = 0;
  #stopListening;

  /**
   * @param {Analysis} analysis
   * @param {Settings} settings
   * @param {Rig} rig
   */
  constructor(analysis, settings, rig) {
    super(rig, INTERVAL);
    const { count, spread } = (this.settings = settings);
    this.lastStep = lastStepOf(settings);
    this.path = new Trace(Math.ceil((this.lastStep / this.stride + 2) / 2));
    this.fan = analysis.createFan(this.simulation, { count, spread });
    /** @param {import("furiko/engine").Gesture} gesture */
    const follow = (gesture) => {
      this.#bringFanAlong();
      this.fan.apply(gesture);
    };
    this.simulation.gestures.forEach(follow);
    this.#stopListening = this.simulation.listen({ gesture: follow });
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
  advance(steps) {
    super.advance(steps);
    this.#bringFanAlong();
  }

  #bringFanAlong() {
    this.fan.advance(this.steps - this.#fanSteps);
    this.#fanSteps = this.steps;
  }

  sample() {
    this.#bringFanAlong();
    const { separation, stepGap } = this.fan;
    this.path.add(this.tip);
    this.gaps.add(
      this.simulation.time,
      [separation, stepGap].map((gap) => gap || LEAST_GAP),
    );
  }

  dispose() {
    this.#stopListening();
    super.dispose();
    this.fan.dispose();
  }
}
