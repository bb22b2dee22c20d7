// RealAIGym's robustness score: the mean of six rates of success, under faults that the controller
// is never told of.
import { seededUniform } from "../trial.js";
import { MOTOR_JOINTS, ROBOT, STEP, clipped, inTheWorld, stepped } from "./robot.js";

/** @import { ControllerOptions, Engine } from "furiko/engine" */
/** @import { Robot } from "./robot.js" */

/**
 * @typedef {object} Faults
 * @property {Partial<Robot>} [robot]
 * @property {number} [rateNoise] rad/s, a standard deviation.
 * @property {number} [torqueNoise] N·m, the same.
 * @property {number} [response] The share of a wanted change of torque that comes in a step.
 * @property {number} [delay] s, of the measurements.
 * @property {boolean} [pulses]
 */

/** @typedef {(faults: Faults, seed: number) => boolean} Trial */

const SECONDS = 10;
const LEVELS = 21;
const REPEATS = 10;
const PULSED_RUNS = 50;

/** @type {(from: number, to: number) => number[]} */
const sweep = (from, to) =>
  Array.from({ length: LEVELS }, (_, i) => from + ((to - from) * i) / (LEVELS - 1));

const around = (/** @type {keyof Robot} */ name) => sweep(0.75 * ROBOT[name], 1.25 * ROBOT[name]);

export const MODEL_SWEEPS = {
  rotorInertia: sweep(0, 1e-4),
  moment1: around("moment1"),
  inertia1: around("inertia1"),
  viscous1: sweep(-0.1, 0.1),
  dry1: sweep(-0.2, 0.2),
  centre2: around("centre2"),
  mass2: around("mass2"),
  inertia2: around("inertia2"),
  viscous2: sweep(-0.1, 0.1),
  dry2: sweep(-0.2, 0.2),
};

/** @typedef {ReturnType<typeof seededUniform>} Uniform */

const normal = (/** @type {Uniform} */ uniform) =>
  Math.sqrt(-2 * Math.log(1 - uniform(0, 1))) * Math.cos(uniform(0, 2 * Math.PI));

/** Three on each joint, in any order. @param {Uniform} uniform */
function drawPulses(uniform) {
  const joints = [0, 0, 0, 1, 1, 1];
  let time = 0;
  return [...joints].map(() => ({
    joint: joints.splice(Math.floor(uniform(0, joints.length)), 1)[0],
    time: (time += uniform(1, 1.5)),
    width: uniform(0.05, 0.1),
    height: Math.sign(uniform(-1, 1)) * uniform(0.5, 5),
  }));
}

/**
 * Whether a run from hanging ends upright.
 * @param {Engine} engine
 * @param {Omit<ControllerOptions, "rig"> & { rig: keyof typeof MOTOR_JOINTS }} options
 * @param {Faults} faults
 * @param {number} seed Of the faults and of the controller.
 */
export function endsUpright(engine, options, faults, seed) {
  const { rateNoise = 0, torqueNoise = 0, response = 1, delay = 0 } = faults;
  const robot = { ...ROBOT, ...faults.robot };
  const uniform = seededUniform(seed);
  const pulses = faults.pulses ? drawPulses(uniform) : [];
  const controller = engine.createController({ ...options, timeStep: STEP, seed });
  let state = [0, 0, 0, 0];
  let torque = 0;
  const inTransit = Array.from({ length: Math.round(delay / STEP) }, () => state);
  // Negative friction can speed it up without end.
  for (let step = 0; step < SECONDS / STEP && Math.hypot(state[2], state[3]) < 1e3; step += 1) {
    inTransit.push(state);
    const reading = inTransit.splice(0, 1)[0].slice();
    if (rateNoise > 0) for (const i of [2, 3]) reading[i] += rateNoise * normal(uniform);
    torque += response * (controller.act(inTheWorld(reading))[0] - torque);
    torque = clipped(torque + (torqueNoise && torqueNoise * normal(uniform)));
    const torques = [0, 0].with(MOTOR_JOINTS[options.rig], torque);
    for (const { joint, time, width, height } of pulses) {
      torques[joint] += height * Math.exp(-(((step * STEP - time) / width) ** 2) / 2);
    }
    state = stepped(robot, state, torques);
  }
  controller.dispose();
  const angles = [state[0] - Math.PI, state[1]];
  const isNear = angles.every((angle) => Math.cos(angle) > Math.cos(0.35));
  return isNear && state.slice(2).every((rate) => Math.abs(rate) < 1);
}

/**
 * More than half of its runs must succeed. It stops once that is decided.
 * @type {(trial: Trial, faults: Faults, level: number) => boolean}
 */
function mostSucceed(trial, faults, level) {
  let [wins, losses] = [0, 0];
  while (wins <= REPEATS / 2 && losses < REPEATS / 2) {
    if (trial(faults, 1 + level * REPEATS + wins + losses)) wins += 1;
    else losses += 1;
  }
  return wins > REPEATS / 2;
}

/** Each gives whether each of its levels passed. @type {Record<string, (trial: Trial) => boolean[]>} */
export const PARTS = {
  model: (trial) =>
    Object.entries(MODEL_SWEEPS).flatMap(([name, values]) =>
      values.map((value, i) => trial({ robot: { [name]: value } }, i + 1)),
    ),
  "rate noise": (trial) =>
    sweep(0, 0.5).map((rateNoise, i) => mostSucceed(trial, { rateNoise }, i)),
  "torque noise": (trial) =>
    sweep(0, 1.1).map((torqueNoise, i) => mostSucceed(trial, { torqueNoise }, i)),
  response: (trial) => sweep(0.1, 2).map((response, i) => trial({ response }, i + 1)),
  delay: (trial) => sweep(0, 0.04).map((delay, i) => trial({ delay }, i + 1)),
  pulses: (trial) => Array.from({ length: PULSED_RUNS }, (_, i) => trial({ pulses: true }, i + 1)),
};
