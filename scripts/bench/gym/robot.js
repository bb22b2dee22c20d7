// The plant of DFKI's RealAIGym simulation tasks, apart from the engine. Its state is the joints'
// own angles and rates: the shoulder's from straight down, and the elbow's from the upper link.

/** Design C.1, model 1.0, in SI units. Inertias are about the joints. */
export const ROBOT = Object.freeze({
  length1: 0.2,
  length2: 0.3,
  moment1: 0.5234602302310271 * 0.2,
  mass2: 0.6255677234174437,
  centre2: 0.25569305436052964,
  inertia1: 0.031887199591513114,
  inertia2: 0.05086984812807257,
  rotorInertia: 0,
  viscous1: 0,
  viscous2: 0,
  dry1: 0,
  dry2: 0,
});

/** @typedef {Record<keyof typeof ROBOT, number>} Robot */

export const STEP = 0.002; // s
export const MOST_TORQUE = 6; // N·m
const GRAVITY = 9.81;
const GEAR = 6;

/** The joint that each has its one motor at. */
export const MOTOR_JOINTS = Object.freeze({ pendubot: 0, acrobot: 1 });

export const clipped = (/** @type {number} */ torque) =>
  Math.max(-MOST_TORQUE, Math.min(MOST_TORQUE, torque));

/**
 * The torques that would hold both joints still.
 * @param {Robot} robot
 * @param {number[]} state
 */
export function weights({ length1, moment1, mass2, centre2 }, state) {
  const outer = GRAVITY * mass2 * centre2 * Math.sin(state[0] + state[1]);
  return [GRAVITY * (moment1 + mass2 * length1) * Math.sin(state[0]) + outer, outer];
}

/** @type {(robot: Robot, state: number[], torques: number[]) => number[]} */
function slope(robot, state, torques) {
  const { length1, mass2, centre2, inertia1, inertia2, rotorInertia } = robot;
  const [, elbow, rate1, rate2] = state;
  const cosine = mass2 * length1 * centre2 * Math.cos(elbow);
  const sine = mass2 * length1 * centre2 * Math.sin(elbow);
  const outer = inertia2 + GEAR ** 2 * rotorInertia;
  const inner = outer + inertia1 + mass2 * length1 ** 2 + 2 * cosine + rotorInertia;
  const mixed = inertia2 + cosine - GEAR * rotorInertia;

  const weight = weights(robot, state);
  const drag1 = robot.viscous1 * rate1 + robot.dry1 * Math.atan(100 * rate1);
  const drag2 = robot.viscous2 * rate2 + robot.dry2 * Math.atan(100 * rate2);
  const first = torques[0] - weight[0] - drag1 + sine * rate2 * (2 * rate1 + rate2);
  const second = torques[1] - weight[1] - drag2 - sine * rate1 ** 2;
  const determinant = inner * outer - mixed ** 2;
  return [
    rate1,
    rate2,
    (outer * first - mixed * second) / determinant,
    (inner * second - mixed * first) / determinant,
  ];
}

/**
 * One step of RK4.
 * @type {(robot: Robot, state: number[], torques: number[]) => number[]}
 */
export function stepped(robot, state, torques) {
  /** @type {(along: number[], time: number) => number[]} */
  const slopeAfter = (along, time) =>
    slope(
      robot,
      state.map((value, i) => value + time * along[i]),
      torques,
    );
  const k1 = slope(robot, state, torques);
  const k2 = slopeAfter(k1, STEP / 2);
  const k3 = slopeAfter(k2, STEP / 2);
  const k4 = slopeAfter(k3, STEP);
  return state.map((value, i) => value + (STEP / 6) * (k1[i] + 2 * k2[i] + 2 * k3[i] + k4[i]));
}

/** As the engine counts them: both links' angles from straight down. */
export const inTheWorld = (/** @type {number[]} */ [shoulder, elbow, rate1, rate2]) => [
  shoulder,
  shoulder + elbow,
  rate1,
  rate1 + rate2,
];

/** m above the shoulder. */
export const tipHeight = (/** @type {number[]} */ [shoulder, elbow]) =>
  -ROBOT.length1 * Math.cos(shoulder) - ROBOT.length2 * Math.cos(shoulder + elbow);
