// A unit of time that follows the machine's speed: plain JavaScript on the twin rig's equations.
import { milliseconds } from "./figures.js";

const { sin, cos } = Math;
const STEPS = 10_000;
const TIME_STEP = 0.002;

/**
 * @param {Record<string, number>} p
 * @param {number[]} state
 * @param {number} input
 */
function slope(p, [angle1, angle2, , rate1, rate2, armRate], input) {
  const share = (2 / Math.PI) * Math.atan(Math.max(0, Math.abs(armRate) - p.maxSpeed));
  const arm = (1 - share) * input - 10 * share * armRate;
  /** @type {(angle: number, rate: number, length: number, damping: number) => number} */
  const rod = (angle, rate, length, damping) =>
    sin(angle) * cos(angle) * armRate ** 2 -
    (1.5 / length) * (p.armRadius * arm * cos(angle) + p.gravity * sin(angle)) -
    damping * rate;
  const rod1 = rod(angle1, rate1, p.length1, p.damping1);
  const rod2 = rod(angle2, rate2, p.length2, p.damping2);
  return [rate1, rate2, armRate, rod1, rod2, arm];
}

/**
 * @param {Record<string, number>} p
 * @param {number[]} state
 * @param {number} input
 */
function step(p, state, input) {
  /** @type {(rates: number[], time: number) => number[]} */
  const ahead = (rates, time) => state.map((value, i) => value + time * rates[i]);
  const k1 = slope(p, state, input);
  const k2 = slope(p, ahead(k1, TIME_STEP / 2), input);
  const k3 = slope(p, ahead(k2, TIME_STEP / 2), input);
  const k4 = slope(p, ahead(k3, TIME_STEP), input);
  return state.map((value, i) => value + (TIME_STEP / 6) * (k1[i] + 2 * (k2[i] + k3[i]) + k4[i]));
}

/**
 * The least milliseconds that 10,000 RK4 steps take.
 * @param {Record<string, number>} parameters The twin rig's.
 */
export function yardstick(parameters) {
  let state = [2, -1, 0, 0, 0, 0];
  const lap = () => {
    for (let i = 0; i < STEPS; i += 1) state = step(parameters, state, 3 * cos(0.01 * i));
  };
  return Math.min(...Array.from({ length: 50 }, () => milliseconds(lap)));
}
