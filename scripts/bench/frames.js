// What a frame of 16 ms costs to simulate, and what a simulation costs to make and keep.
import { loadEngine } from "furiko/engine";
import { goalsOf, hangingState, randomStates } from "./any-rig.js";
import { median, milliseconds, printTable } from "./figures.js";
import { controllersOf } from "./swing-ups.js";
import { withSimulation } from "./trial.js";
import { yardstick } from "./yardstick.js";

/** @import { Engine, Rig } from "furiko/engine" */

const STEPS_A_FRAME = 8;
const RANDOM_STARTS = 3;
const TIMINGS = 9;
const [KNOCKED_FRAME, NEW_GOAL_FRAME, FRAMES] = [50, 450, 600];

/** @typedef {{ cost: number, mode: string }} Frame Its cost is in ms. */

/**
 * @param {Engine} engine
 * @param {{ rig: Rig, controller: string }} options
 * @returns {Frame[]}
 */
function timeFrames(engine, { rig, controller }) {
  const [, goal] = goalsOf(rig);
  return [hangingState(rig), ...randomStates(rig, RANDOM_STARTS)].flatMap((state) =>
    withSimulation(engine, { rig, controller, state }, (run) => {
      const knock = { link: 1, impulse: run.impulses(1).knock };
      return Array.from({ length: FRAMES }, (_, frame) => ({
        cost: milliseconds(() => {
          if (frame === KNOCKED_FRAME) run.poke(knock);
          if (frame === NEW_GOAL_FRAME && controller === "optimal") run.setGoal(goal);
          run.advance(STEPS_A_FRAME);
        }),
        mode: run.mode,
      }));
    }),
  );
}

/**
 * Runs repeat, so each frame takes the least of its timings, which removes most noise.
 * @param {Engine} engine
 * @param {{ rig: Rig, controller: string }} options
 * @param {Frame[][]} timings
 * @param {number} unit The yardstick, in ms.
 */
function frameRow(engine, options, timings, unit) {
  const frames = timings[0].map(({ mode }, i) => ({
    mode,
    cost: Math.min(...timings.map((timing) => timing[i].cost)),
  }));
  const costsWhere = (/** @type {boolean} */ isBalancing) =>
    frames.filter(({ mode }) => (mode === "balancing") === isBalancing).map(({ cost }) => cost);
  const create = () => milliseconds(() => engine.createSimulation(options).dispose());
  const dearest = Math.max(...frames.map(({ cost }) => cost));
  return {
    rig: options.rig.name,
    controller: options.controller,
    "dearest frame": dearest,
    "in yardsticks": dearest / unit,
    "median, swinging": median(costsWhere(false)) ?? "",
    "median, balancing": median(costsWhere(true)) ?? "",
    creation: median(Array.from({ length: 21 }, create)),
  };
}

/**
 * Memory never shrinks and grows in steps, so this counts from one growth to a much later one.
 * @param {Engine} engine
 * @param {string} rig
 */
function kilobytesEach(engine, rig) {
  const runs = [];
  const before = engine.memoryBytes;
  while (engine.memoryBytes === before) runs.push(engine.createSimulation({ rig }));
  const [firstCount, firstBytes] = [runs.length, engine.memoryBytes];
  while (engine.memoryBytes < firstBytes + 30e6) runs.push(engine.createSimulation({ rig }));
  const each = (engine.memoryBytes - firstBytes) / (runs.length - firstCount) / 1000;
  for (const run of runs) run.dispose();
  return each;
}

export async function printFrameCosts() {
  const engine = await loadEngine();
  const catalogue = await Promise.all(engine.rigNames.map((name) => engine.loadRig(name)));
  const rigs = catalogue.filter(({ roams, file }) => !roams && !file?.goal);
  const cases = rigs.flatMap((rig) =>
    controllersOf(rig).map((controller) => ({ rig, controller })),
  );
  const parameters = withSimulation(engine, { rig: "twin-rotary" }, (run) => run.parameters);
  // Every pass times the yardstick and all rigs, so a slow spell of the machine favours none.
  const passes = Array.from({ length: TIMINGS }, () => ({
    unit: yardstick(parameters),
    frames: cases.map((options) => timeFrames(engine, options)),
  }));
  const unit = Math.min(...passes.map((pass) => pass.unit));
  const timingsOf = (/** @type {number} */ index) => passes.map(({ frames }) => frames[index]);
  printTable(
    "Milliseconds to simulate a frame of 16 ms, with a knock and a change of goal " +
      `(a yardstick is ${unit.toPrecision(3)} ms)`,
    cases.map((options, index) => frameRow(engine, options, timingsOf(index), unit)),
  );
  printTable("Memory", [
    {
      "both modules after all those runs, MB": engine.memoryBytes / 1e6,
      "each twin rotary simulation, KB": kilobytesEach(engine, "twin-rotary"),
      "each triple cart-pole, KB": kilobytesEach(engine, "triple-cart-pole"),
    },
  ]);
}
