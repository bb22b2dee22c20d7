// The two-wheeler: how soon it arrives and recovers, and what its frames cost.
import { loadEngine } from "furiko/engine";
import { median, milliseconds, printTable } from "./figures.js";
import { seededUniform, withSimulation } from "./trial.js";
import { yardstick } from "./yardstick.js";

/** @import { Simulation } from "furiko/engine" */
/** @typedef {(low: number, high: number) => number} Uniform */

const rig = "two-wheeler";
const TRIALS = 200;
const STEPS_A_FRAME = 8;

/**
 * Runs until it has stood still for a second within 3 cm of its spot.
 * @param {Simulation} run
 * @param {number} timeout s
 * @returns {{ seconds: number, tilt: number, speed: number, radius: number }} When that second
 *   began, or Infinity, and the extremes on the way.
 */
export function arrive(run, timeout) {
  const [start, spot] = [run.time, run.spot ?? []];
  const most = { tilt: 0, speed: 0, radius: 0 };
  let entry = Infinity;
  while (run.time - start < timeout + 1) {
    run.advance(Math.ceil(0.01 / run.timeStep));
    const [tilt, x, y, , tiltRate, speed] = run.state;
    most.tilt = Math.max(most.tilt, Math.abs(tilt));
    most.speed = Math.max(most.speed, Math.abs(speed));
    most.radius = Math.max(most.radius, Math.hypot(x, y));
    const isStill = Math.abs(tilt) < 0.03 && Math.abs(tiltRate) < 0.2 && Math.abs(speed) < 0.05;
    const isThere = isStill && Math.hypot(x - spot[0], y - spot[1]) < 0.03;
    entry = isThere ? Math.min(entry, run.time) : Infinity;
    if (run.time - entry >= 1) return { seconds: entry - start, ...most };
  }
  return { seconds: Infinity, ...most };
}

/**
 * Anywhere in a disc, evenly.
 * @type {(uniform: Uniform, radius: number) => number[]}
 */
export function anySpot(uniform, radius) {
  const [distance, angle] = [radius * Math.sqrt(uniform(0, 1)), uniform(-Math.PI, Math.PI)];
  return [distance * Math.cos(angle), distance * Math.sin(angle)];
}

/** @type {(run: Simulation, size: "nudge" | "knock" | "limit", sign: number) => void} */
const poke = (run, size, sign) => run.poke({ link: 1, impulse: sign * run.impulses(1)[size] });

/**
 * Each starts anywhere in the area, with any heading. `lying` is its start's share of `maxTilt`.
 * @type {Record<string, { lying?: number, begin?: (run: Simulation, uniform: Uniform, sign: number) => void }>}
 */
export const TASKS = {
  "To a spot": { begin: (run, uniform) => run.goTo(anySpot(uniform, run.parameters.areaRadius)) },
  "Back after a nudge": { begin: (run, _, sign) => poke(run, "nudge", sign) },
  "Back after the hardest poke": { begin: (run, _, sign) => poke(run, "limit", sign) },
  "Up from the floor, and back": { lying: 1 },
};

/**
 * @param {import("furiko/engine").Engine} engine
 * @param {string} task
 * @param {number} count
 * @param {import("furiko/engine").SimulationOptions} [options]
 */
export function trials(engine, task, count, options = {}) {
  const { lying = 0, begin } = TASKS[task];
  const uniform = seededUniform(7);
  const p = withSimulation(engine, { rig, ...options }, (run) => run.parameters);
  return Array.from({ length: count }, (_, i) => {
    const sign = i % 2 ? 1 : -1;
    const place = [...anySpot(uniform, p.areaRadius), uniform(-Math.PI, Math.PI)];
    const state = [sign * lying * p.maxTilt, ...place, 0, 0, 0];
    return withSimulation(engine, { rig, ...options, state }, (run) => {
      begin?.(run, uniform, sign);
      return arrive(run, 30);
    });
  });
}

/**
 * Of a drive, a drag that asks for a new spot in every frame, and a fall. Runs repeat, so each
 * frame takes the least of five timings.
 * @param {import("furiko/engine").Engine} engine
 */
function frameCosts(engine) {
  const timings = Array.from({ length: 5 }, () =>
    withSimulation(engine, { rig }, (run) =>
      Array.from({ length: 1200 }, (_, frame) =>
        milliseconds(() => {
          if (frame === 10) run.goTo([-0.8, 0.7]);
          if (frame >= 300 && frame < 600) run.goTo([Math.cos(frame / 80), Math.sin(frame / 50)]);
          if (frame === 700) poke(run, "limit", 1);
          run.advance(STEPS_A_FRAME);
        }),
      ),
    ),
  );
  return timings[0].map((_, frame) => Math.min(...timings.map((costs) => costs[frame])));
}

export async function printTwoWheeler() {
  const engine = await loadEngine();
  await engine.loadRig(rig);
  const rows = Object.keys(TASKS).map((task) => {
    const results = trials(engine, task, TRIALS);
    /** @param {keyof (typeof results)[number]} name */
    const most = (name) => Math.max(...results.map((result) => result[name]));
    return {
      task,
      "median, s": median(results.map(({ seconds }) => seconds)),
      "slowest, s": most("seconds"),
      "most tilt, rad": most("tilt"),
      "most speed, m/s": most("speed"),
      "furthest out, m": most("radius"),
    };
  });
  printTable(`The two-wheeler, from ${TRIALS} starts anywhere in its area`, rows);

  const costs = frameCosts(engine);
  const unit = yardstick(withSimulation(engine, {}, (run) => run.parameters));
  const dearest = Math.max(...costs);
  printTable("A frame of 16 ms, in ms", [
    { dearest, "in yardsticks": dearest / unit, median: median(costs), yardstick: unit },
  ]);
}
