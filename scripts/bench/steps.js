// One RK4 step without a controller: the closed forms, the general tree and MuJoCo's WebAssembly.
import loadMujoco from "@mujoco/mujoco";
import { loadEngine } from "furiko/engine";
import { milliseconds, printTable } from "./figures.js";
import { doublePendulumFile, mjcfOf, skewChainFile } from "./mechanisms.js";
import { withSimulation } from "./trial.js";

/** @import { Engine, Rig } from "furiko/engine" */
/** @typedef {() => { time: number, end: number[] }} Lap Its milliseconds, and its last state. */

const TIME_STEP = 0.002;
/** Few enough that chaos does not part the runs, and that some laps go uninterrupted. */
const STEPS = 200;
const LAPS = 400;
const LARGEST_GAP = 1e-9;

/** @param {number[]} state With absolute angles, as the closed forms have them. */
const relative = ([angle1, angle2, rate1, rate2]) => [
  angle1,
  angle2 - angle1,
  rate1,
  rate2 - rate1,
];

/**
 * @param {Engine} engine
 * @param {string | Rig} rig
 * @param {number[]} state
 * @param {number} stepsACall
 * @returns {Lap}
 */
const ourLap = (engine, rig, state, stepsACall) => () =>
  withSimulation(engine, { rig, state, controller: "none", timeStep: TIME_STEP }, (run) => ({
    time: milliseconds(() => {
      for (let step = 0; step < STEPS; step += stepsACall) run.advance(stepsACall);
    }),
    end: run.rig.file ? run.state : relative(run.state),
  }));

/**
 * Its bindings take one step a call.
 * @param {any} mujoco
 * @param {unknown} model
 * @param {number[]} state
 * @returns {Lap}
 */
const mujocoLap = (mujoco, model, state) => () => {
  const data = new mujoco.MjData(model);
  data.qpos.set(state.slice(0, state.length / 2));
  data.qvel.set(state.slice(state.length / 2));
  const time = milliseconds(() => {
    for (let step = 0; step < STEPS; step += 1) mujoco.mj_step(model, data);
  });
  const end = [...data.qpos, ...data.qvel];
  data.delete();
  return { time, end };
};

/**
 * The least microseconds a step of each. They take turns, so that any load falls on all alike.
 * @param {Lap[]} laps
 */
function race(laps) {
  const rounds = Array.from({ length: LAPS }, () => laps.map((lap) => lap()));
  const ends = rounds[0].map(({ end }) => end);
  const gap = Math.max(...ends.flatMap((end) => end.map((it, i) => Math.abs(it - ends[0][i]))));
  if (!(gap < LARGEST_GAP)) throw new Error(`the compared runs end ${gap} apart`);
  const least = laps.map((_, i) => Math.min(...rounds.map((round) => round[i].time)));
  return { gap, microseconds: least.map((time) => (1000 * time) / STEPS) };
}

export async function printStepCosts() {
  const [engine, mujoco] = await Promise.all([loadEngine(), loadMujoco()]);
  const swinging = [2, 1, 0.5, -1];
  /** @param {string} name */
  const withClosedForm = (name) => ({
    name,
    file: doublePendulumFile(withSimulation(engine, { rig: name }, (run) => run.parameters)),
    state: relative(swinging),
  });
  const mechanisms = [
    withClosedForm("double-pendulum"),
    withClosedForm("pendubot"),
    { name: "triple-cart-pole", file: "triple-cart-pole", state: [0, 1, 0.5, -0.5, 0, 0, 0, 0] },
    {
      name: "six skew hinges",
      file: skewChainFile(),
      state: [0.6, -0.4, 0.5, 0.3, -0.5, 0.4, 0, 0, 0, 0, 0, 0],
    },
  ];

  const rows = [];
  for (const { name, file, state } of mechanisms) {
    const rig = await engine.loadRig(file);
    const model = mujoco.MjModel.from_xml_string(mjcfOf(rig, TIME_STEP));
    const calls = [STEPS, 1];
    const { gap, microseconds } = race([
      mujocoLap(mujoco, model, state),
      ...calls.map((steps) => ourLap(engine, rig, state, steps)),
      ...(name in engine.rigs ? calls.map((steps) => ourLap(engine, name, swinging, steps)) : []),
    ]);
    model.delete();
    for (const [i, steps] of calls.entries()) {
      const [theirs, tree, closed] = [0, 1 + i, 1 + calls.length + i].map((k) => microseconds[k]);
      rows.push({
        mechanism: name,
        "our steps a call": steps,
        "closed form": closed ?? "",
        tree,
        MuJoCo: theirs,
        "tree over closed form": closed ? tree / closed : "",
        "MuJoCo over tree": theirs / tree,
        "gap at the end": gap.toExponential(0),
      });
    }
  }
  printTable("Microseconds an RK4 step without a controller (MuJoCo takes one step a call)", rows);
}
