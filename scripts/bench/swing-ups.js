// How well each controller swings up, and how large a poke it holds.
import { loadEngine } from "furiko/engine";
import { median, printTable } from "./figures.js";
import { seededStarts, settle, START_KINDS, withSimulation } from "./trial.js";

/** @import { Engine } from "furiko/engine" */

const STARTS = 30;
const TIMEOUT = 30;

/** @param {{ controllers: string[] }} rig */
export const controllersOf = (rig) =>
  rig.controllers.filter((it) => it !== "none" && it !== "manual");

/** @param {Engine} engine */
const controlledRigs = (engine) =>
  Object.values(engine.rigs).flatMap((rig) =>
    controllersOf(rig).map((controller) => ({ rig: rig.name, controller })),
  );

/**
 * The largest change of a rod's rate, in rad/s, after which neither rod falls.
 * @param {Engine} engine
 * @param {string} controller
 * @param {number} link
 */
function largestPokeHeld(engine, controller, link) {
  let [held, lost] = [0, 4];
  while (lost - held > 0.005) {
    const rate = (held + lost) / 2;
    const state = [Math.PI, Math.PI, 0, 0, 0, 0].with(2 + link, rate);
    const { worstTilt } = withSimulation(engine, { controller, state }, (run) => settle(run, 5));
    if (worstTilt < Math.PI / 2) held = rate;
    else lost = rate;
  }
  return held;
}

export async function printSwingUps() {
  const engine = await loadEngine();
  const rows = controlledRigs(engine).flatMap((options) =>
    START_KINDS.map((kind) => {
      const runs = seededStarts(options.rig, kind, STARTS).map((state) =>
        withSimulation(engine, { ...options, state }, (run) => settle(run, TIMEOUT)),
      );
      const seconds = runs.map((run) => run.seconds);
      const price = engine.rigs[options.rig].timeWeight ?? 0;
      return {
        ...options,
        starts: kind,
        settled: `${seconds.filter(Number.isFinite).length} of ${STARTS}`,
        "time, s": median(seconds),
        "slowest, s": Math.max(...seconds),
        effort: median(runs.map((run) => run.effort)),
        cost: median(runs.map((run) => run.effort + price * run.seconds)),
      };
    }),
  );
  printTable("Swing-ups (medians; cost is effort + timeWeight × time)", rows);

  const pokes = ["optimal", "switching"].map((controller) => ({
    controller,
    "rod 1, rad/s": largestPokeHeld(engine, controller, 1),
    "rod 2, rad/s": largestPokeHeld(engine, controller, 2),
  }));
  printTable("Largest poke held by the twin rotary rig", pokes);
}
