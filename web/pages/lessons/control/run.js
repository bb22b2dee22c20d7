import { RecentHistory } from "../runs/history.js";
import { SampledRun } from "../runs/sampled-run.js";

/** @import { Rig } from "../runs/sampled-run.js" */

/** Seconds that the plots show. */
export const WINDOW = 8;
const INTERVAL = 0.01;
/** Seconds for which a fall is put down to the touch before it. */
const AFTERMATH = 3;
const TURN = 2 * Math.PI;

/** The twin rotary rig, with the last seconds of its angles, input and energies. */
export class ControlRun extends SampledRun {
  /** Degrees from 0 to 360, so that upright lies in the middle: rod 1, rod 2 and the arm. */
  angles = new RecentHistory(3, WINDOW / INTERVAL);
  inputs = new RecentHistory(1, WINDOW / INTERVAL);
  energies = new RecentHistory(2, WINDOW / INTERVAL);
  /** Whether it has been up, and then come down. */
  hasFallen = false;
  /** Whether it has done so with no touch to blame. */
  hasFallenAlone = false;
  #isUp = false;
  #turns = [0, 0, 0];

  /** @param {Rig} rig */
  constructor(rig) {
    super(rig, INTERVAL);
    this.sample();
  }

  sample() {
    const { time, state, input, linkEnergies, fallen } = this.simulation;
    if (this.#isUp && fallen) {
      const { gestures, held } = this.simulation;
      const touched = (gestures.at(-1)?.step ?? -Infinity) * this.timeStep;
      this.hasFallen = true;
      this.hasFallenAlone ||= !held && time > touched + AFTERMATH;
    }
    this.#isUp = !fallen;
    const angles = this.#turns.map((before, i) => {
      const turns = (this.#turns[i] = Math.floor(state[i] / TURN));
      // A gap, and no line across the plot, where an angle wraps round.
      return turns === before ? 360 * (state[i] / TURN - turns) : null;
    });
    this.angles.add(time, angles);
    this.inputs.add(time, [input]);
    this.energies.add(time, linkEnergies);
  }
}
