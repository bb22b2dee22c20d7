// Measures one actuator's force in MuJoCo itself, with its joint held at a position and a rate.
import { FLAGS, indices, row } from "./model.js";

/** @import { MainModule, MjData, MjModel } from "@mujoco/mujoco" */
/** @import { Model } from "./compile.js" */

/** @typedef {{ position: number, rate: number }} JointState */

/** Past any real range of control. MuJoCo takes one over 1e10 for a fault. */
const FULL_CONTROL = 1e9;
/** Past any real activation, and so where an integrator with no bound ends. */
const FULL_ACTIVATION = 1e30;

/**
 * Where a test that holds at `from` first fails on the way to `to`, or else `to`.
 * @type {(holds: (value: number) => boolean, from: number, to: number) => number}
 */
export function boundaryOf(holds, from, to) {
  let [inside, outside] = [from, from];
  for (let step = Math.sign(to - from); holds(outside); step *= 16) {
    if (outside === to) return to;
    [inside, outside] = [outside, Math.abs(step) < Math.abs(to - from) ? from + step : to];
  }
  for (let halvings = 0; halvings < 56; halvings += 1) {
    const middle = (inside + outside) / 2;
    if (holds(middle)) inside = middle;
    else outside = middle;
  }
  return outside;
}

export class Dynamometer {
  #model;
  #live;
  #mujoco;
  /** @type {MjData} */
  #data;
  #actuator = 0;
  #joint = 0;

  /**
   * @param {Model} model
   * @param {MjModel} live The same in MuJoCo's memory. It is changed, and of no other use afterwards.
   * @param {MainModule} mujoco
   */
  constructor(model, live, mujoco) {
    this.#model = model;
    this.#live = live;
    this.#mujoco = mujoco;
    live.opt.disableflags |= FLAGS.constraint | FLAGS.gravity;
    live.opt.enableflags = 0;
    live.actuator_delay.fill(0);
    this.#data = new mujoco.MjData(live);
  }

  /** Switches all the others off. @type {(actuator: number, joint: number) => void} */
  select(actuator, joint) {
    [this.#actuator, this.#joint] = [actuator, joint];
    this.#live.actuator_group.fill(1)[actuator] = 0;
    this.#live.opt.disableactuator = 1 << 1;
  }

  #actuate() {
    this.#mujoco.mj_fwdActuation(this.#live, this.#data);
  }

  /** Lets each activation run until it is steady or at its bound. Later ones follow earlier ones. */
  #settle() {
    const [model, actuator] = [this.#model, this.#actuator];
    const { act, act_dot: rates } = this.#data;
    const bounds = model.actuator_actlimited[actuator]
      ? row(model.actuator_actrange, actuator, 2)
      : [-FULL_ACTIVATION, FULL_ACTIVATION];
    const start = Math.min(bounds[1], Math.max(bounds[0], 0));
    const own = indices(model.actuator_actnum[actuator]).map(
      (i) => model.actuator_actadr[actuator] + i,
    );
    for (const i of own) act[i] = start;
    for (const i of own) {
      const driftAt = (/** @type {number} */ value) => {
        act[i] = value;
        this.#actuate();
        return Math.sign(rates[i]);
      };
      const drift = driftAt(start);
      if (drift)
        act[i] = boundaryOf((value) => driftAt(value) === drift, start, bounds[+(drift > 0)]);
    }
  }

  /**
   * The steady force at the joint, after gears and every limit, for each list of controls.
   * @type {(state: JointState, settings: number[][]) => number[]}
   */
  #forces({ position, rate }, settings) {
    const data = this.#data;
    data.qpos[this.#joint] = position;
    data.qvel[this.#joint] = rate;
    this.#mujoco.mj_fwdPosition(this.#live, data);
    this.#mujoco.mj_fwdVelocity(this.#live, data);
    return settings.map((controls) => {
      if (controls.length) data.ctrl.set(controls, this.#model.actuator_ctrladr[this.#actuator]);
      this.#settle();
      this.#actuate();
      return data.qfrc_actuator[this.#joint];
    });
  }

  get #inputs() {
    return indices(this.#model.actuator_ctrlnum[this.#actuator]);
  }

  /**
   * @param {JointState} state
   * @param {number} [control] Of each input.
   */
  force(state, control = 0) {
    return this.#forces(state, [this.#inputs.map(() => control)])[0];
  }

  /**
   * The least and the most force that any controls give.
   * @param {JointState} state
   * @param {number} [share] Of a full control. A force that still changes with it has no limit.
   */
  reach(state, share = 1) {
    const inputs = this.#inputs;
    const corners = indices(2 ** inputs.length).map((corner) =>
      inputs.map((input) => ((corner >> input) & 1 ? share : -share) * FULL_CONTROL),
    );
    const forces = this.#forces(state, corners);
    return [Math.min(...forces), Math.max(...forces)];
  }

  delete() {
    this.#data.delete();
  }
}
