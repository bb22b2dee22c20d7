// RealAIGym's uptime: a minute in which a PID throws the robot about 15 times.
import { seededUniform } from "../trial.js";
import {
  MOTOR_JOINTS,
  ROBOT,
  STEP,
  clipped,
  inTheWorld,
  stepped,
  tipHeight,
  weights,
} from "./robot.js";

/** @import { ControllerOptions, Engine } from "furiko/engine" */

const SECONDS = 60;
const THROWS = 15;
const THROW_STEPS = 0.2 / STEP;
const GOAL_HEIGHT = 0.45; // m

/** The PID takes each step for 1 ms, which doubles its derivative term. */
const PID = { proportional: 10, integral: 0.1, derivative: 1, step: 0.001 };

/**
 * The share of the minute with the tip up. The controller goes on acting during a throw, unheard,
 * and is not told of it.
 * @param {Engine} engine
 * @param {Omit<ControllerOptions, "rig"> & { rig: keyof typeof MOTOR_JOINTS }} options
 * @param {number} seed Of the throws and of the controller.
 */
export function uptime(engine, options, seed) {
  const uniform = seededUniform(seed);
  const throws = Array.from({ length: THROWS }, (_, i) => ({
    start: Math.ceil((((i + 1) * SECONDS) / (THROWS + 1) + uniform(-1, 1)) / STEP),
    angles: [uniform(-Math.PI, Math.PI), uniform(-Math.PI, Math.PI)],
  }));
  const controller = engine.createController({ ...options, timeStep: STEP, seed });
  const sums = [0, 0];
  const lastErrors = [0, 0];
  let state = [0, 0, 0, 0];
  let stepsUp = 0;
  for (let step = 0; step < SECONDS / STEP; step += 1) {
    let torques = [0, 0].with(MOTOR_JOINTS[options.rig], controller.act(inTheWorld(state))[0]);
    const thrown = throws.find(({ start }) => step >= start && step < start + THROW_STEPS);
    if (thrown) {
      torques = weights(ROBOT, state).map((weight, j) => {
        // As in the source, the error is not wrapped, however many turns the joint has made.
        const error = thrown.angles[j] - state[j];
        const change = step === thrown.start ? 0 : (error - lastErrors[j]) / PID.step;
        lastErrors[j] = error;
        sums[j] += error * PID.step;
        const push = PID.proportional * error + PID.integral * sums[j] + PID.derivative * change;
        return clipped(clipped(push) + weight);
      });
    }
    state = stepped(ROBOT, state, torques);
    if (tipHeight(state) > GOAL_HEIGHT) stepsUp += 1;
  }
  controller.dispose();
  return (stepsUp * STEP) / SECONDS;
}
