// What a frame of 16 ms costs to simulate, and what a simulation costs to make and keep.
import { loadEngine } from "furiko/engine";
import { median, milliseconds, printTable } from "./figures.js";
import { controlledRigs } from "./swing-ups.js";
import { seededStarts, withSimulation } from "./trial.js";

/** @import { Engine, SimulationOptions } from "furiko/engine" */

const STEPS_A_FRAME = 8;
const KNOCKED_FRAME = 50;

/**
 * Runs repeat, so each frame takes the least of three timings, which removes most noise.
 * @param {Engine} engine
 * @param {SimulationOptions} options
 */
function frameCosts(engine, options) {
  const timings = [0, 1, 2].map(() =>
    withSimulation(engine, options, (run) =>
      Array.from({ length: 400 }, (_, frame) => {
        if (frame === KNOCKED_FRAME) run.poke({ link: 1, impulse: run.impulses(1).knock });
        const cost = milliseconds(() => run.advance(STEPS_A_FRAME));
        return { cost, mode: run.mode };
      }),
    ),
  );
  return timings[0].map(({ mode }, i) => ({
    mode,
    cost: Math.min(...timings.map((frames) => frames[i].cost)),
  }));
}

/**
 * @param {Engine} engine
 * @param {SimulationOptions} options
 */
function kilobytesEach(engine, options) {
  const runs = [];
  const before = engine.memoryBytes;
  // Memory never shrinks and grows in steps, so count from one growth to a much later one.
  while (engine.memoryBytes === before) runs.push(engine.createSimulation(options));
  const [firstCount, firstBytes] = [runs.length, engine.memoryBytes];
  while (engine.memoryBytes < 2 * firstBytes) runs.push(engine.createSimulation(options));
  const secondBytes = engine.memoryBytes;
  const each = (secondBytes - firstBytes) / (runs.length - firstCount) / 1000;
  for (const run of runs) run.dispose();
  return each;
}

export async function printFrameCosts() {
  const engine = await loadEngine();
  const rows = controlledRigs(engine).map((options) => {
    const frames = seededStarts(options.rig, "random", 5).flatMap((state) =>
      frameCosts(engine, { ...options, state }),
    );
    const costsWhere = (/** @type {boolean} */ isBalancing) =>
      frames.filter(({ mode }) => (mode === "balancing") === isBalancing).map(({ cost }) => cost);
    const create = () => milliseconds(() => engine.createSimulation(options).dispose());
    return {
      ...options,
      "dearest frame": Math.max(...frames.map(({ cost }) => cost)),
      "median, swinging": median(costsWhere(false)),
      "median, balancing": median(costsWhere(true)),
      creation: median(Array.from({ length: 21 }, create)),
    };
  });
  printTable("Milliseconds to simulate a frame of 16 ms, a knock included", rows);
  printTable("Memory", [
    {
      "the engine after all those runs, MB": engine.memoryBytes / 1e6,
      "each further simulation, at most, KB": kilobytesEach(engine, {}),
    },
  ]);
}
