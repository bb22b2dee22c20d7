// A recording in the order of one rig's state, with what that rig predicts of it.
import { clamp } from "../../engine/geometry.js";
import { between } from "../../engine/recording-file.js";

/** @import { Recorded } from "../../engine/recording-file.js" */
/** @import { Engine, Simulation } from "../types.js" */

/** Seconds. A tag's finer step would cost time, and change no figure that is shown. */
const FINEST_STEP = 5e-4;

/**
 * The motion through evenly spaced samples, as positions and then rates.
 * @param {number[][]} samples Positions. At least two.
 * @param {number} interval s
 * @param {number} place In samples.
 */
function stateAmong(samples, interval, place) {
  const last = samples.length - 1;
  const first = Math.min(Math.floor(place), last - 1);
  const joints = samples[0].map((_, joint) => {
    /** @param {number} at */
    function rateAt(at) {
      const [before, after] = [Math.max(at - 1, 0), Math.min(at + 1, last)];
      return (samples[after][joint] - samples[before][joint]) / ((after - before) * interval);
    }
    const ends = [first, first + 1];
    const positions = ends.map((at) => samples[at][joint]);
    return between(positions, ends.map(rateAt), interval, place - first);
  });
  return [...joints.map(({ position }) => position), ...joints.map(({ rate }) => rate)];
}

export class Tape {
  /** @type {Error | undefined} Why the rig could not follow the recorded inputs to the end. */
  failure;
  /** @type {number[][]} The positions at each sample. */
  #measured;
  /** @type {number[][]} The inputs over each interval. */
  #inputs;
  /** @type {number[][][]} For each window so far, the positions at its samples, both ends included. */
  #predicted = [];
  /** @type {{ hinges: number | null, slides: number | null } | undefined} */
  #error;
  #stride;
  #joints;
  #predicting;

  /**
   * @param {Recorded} recorded Of this simulation's rig.
   * @param {Engine} engine
   * @param {Simulation} simulation
   */
  constructor(recorded, engine, { rig, options }) {
    if (rig.roams) throw new Error("A rig that drives about the floor takes no recording.");
    const { joints, motors, starts, interval } = recorded;
    this.recorded = recorded;
    this.#joints = rig.joints;
    this.#stride = Math.round(recorded.window / interval);
    const order = rig.joints.map(({ name }) => joints.findIndex((joint) => joint.name === name));
    const columns = rig.motors.map(({ joint }) => motors.find((motor) => motor.joint === joint));
    this.#measured = joints[0].positions.map((_, at) => order.map((j) => joints[j].positions[at]));
    this.#inputs = this.#measured.slice(1).map((_, at) => columns.map((m) => m?.inputs[at] ?? 0));

    const steps = Math.ceil(interval / Math.max(options.timeStep, FINEST_STEP) - 1e-9);
    const model = { rig, parameters: options.parameters, timeStep: interval / steps };
    this.#predicting = this.#predict(
      () => engine.createSimulation({ ...model, controller: motors[0] ? "manual" : "none" }),
      starts.map((start) => [0, order.length].flatMap((half) => order.map((j) => start[half + j]))),
      steps,
    );
  }

  /**
   * A real joint goes a little way into its end stop, where no run can start.
   * @param {number[]} state
   */
  withinStops(state) {
    return state.map((value, i) => {
      const range = this.#joints[i]?.range;
      return range ? clamp(value, range[0], range[1]) : value;
    });
  }

  /**
   * Runs the rig on the recorded inputs alone, from each window's start. It yields at each sample.
   * @param {() => Simulation} create
   * @param {number[][]} starts
   * @param {number} steps In an interval.
   */
  *#predict(create, starts, steps) {
    const squares = this.#joints.map(() => 0);
    /** @type {Simulation | undefined} */
    let model;
    try {
      model = create();
      for (const [window, start] of starts.entries()) {
        model.startFrom(this.withinStops(start));
        const samples = (this.#predicted[window] = [model.state.slice(0, squares.length)]);
        const end = Math.min((window + 1) * this.#stride, this.#inputs.length);
        for (let at = window * this.#stride; at < end; at++) {
          if (model.mode === "manual") model.setInputs(this.#inputs[at]);
          model.advance(steps);
          const positions = model.state.slice(0, squares.length);
          positions.forEach((value, j) => (squares[j] += (value - this.#measured[at + 1][j]) ** 2));
          samples.push(positions);
          yield;
        }
      }
      const [hinges, slides] = ["hinge", "slide"].map((type) => {
        const sums = squares.filter((_, j) => this.#joints[j].type === type);
        const count = sums.length * this.#inputs.length;
        return count ? Math.sqrt(sums.reduce((sum, each) => sum + each) / count) : null;
      });
      this.#error = { hinges, slides };
    } catch (error) {
      this.failure = /** @type {Error} */ (error);
    } finally {
      model?.dispose();
    }
  }

  /**
   * Goes on with the prediction.
   * @param {() => boolean} [isEnough]
   * @returns {boolean} Whether it has ended.
   */
  predict(isEnough = () => false) {
    while (!isEnough()) if (this.#predicting.next().done) return true;
    return false;
  }

  /** The RMS error over all windows, in radians and in metres, once the prediction has ended. */
  get error() {
    return this.#error;
  }

  /** @param {number} time s, within the recording. */
  at(time) {
    const { interval } = this.recorded;
    const place = time / interval;
    const sample = Math.min(Math.floor(place + 1e-9), this.#inputs.length - 1);
    const window = Math.floor(sample / this.#stride);
    const first = window * this.#stride;
    // The cubic needs two samples beyond this one.
    const [windows, needed] = [this.#predicted, sample - first + 3];
    this.predict(() => windows.length > window + 1 || windows[window]?.length >= needed);
    const state = stateAmong(this.#measured, interval, place);
    return {
      state,
      predicted: this.failure
        ? state
        : stateAmong(windows[window], interval, Math.max(0, place - first)),
      inputs: [...this.#inputs[sample]],
    };
  }

  dispose() {
    this.#predicting.return();
    this.failure ??= new Error("This recording has been disposed.");
  }
}
