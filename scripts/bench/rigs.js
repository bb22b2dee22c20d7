// The catalogue's rigs from files: swing-ups and changes of goal. Then an acrobot's wild spin.
import { loadEngine } from "furiko/engine";
import { changesOfGoal, hangingState, randomStates, reach } from "./any-rig.js";
import { median, printTable } from "./figures.js";
import { cartPoleFile } from "./mechanisms.js";
import { withSimulation } from "./trial.js";

/** @import { Engine, Rig } from "furiko/engine" */

const STARTS = 30;
const TIMEOUT = 30;
const FIVE_RODS = [0.14, 0.19, 0.25, 0.33, 0.45]; // m
const FIVE_RODS_STRIDE = 61;
const KNOCKS = { count: 8, interval: 0.15, timeout: 300 };

/** @param {ReturnType<typeof reach>[]} runs */
function summaryOf(runs) {
  const seconds = runs.map((run) => run.seconds);
  return {
    settled: `${seconds.filter(Number.isFinite).length} of ${runs.length}`,
    "within 10 s": seconds.filter((it) => it <= 10).length,
    "median, s": median(seconds),
    "slowest, s": Math.max(...seconds),
    "share of range": Math.max(...runs.map((run) => run.range)) || "",
  };
}

/**
 * @param {Engine} engine
 * @param {Rig} rig
 */
function swingUpRows(engine, rig) {
  const starts = { hanging: [hangingState(rig)], random: randomStates(rig, STARTS) };
  return Object.entries(starts).map(([kind, states]) => ({
    rig: rig.name,
    starts: kind,
    ...summaryOf(
      states.map((state) => withSimulation(engine, { rig, state }, (run) => reach(run, TIMEOUT))),
    ),
  }));
}

/** @param {Engine} engine */
const knockedAcrobot = (engine) =>
  withSimulation(engine, { rig: "acrobot", state: [Math.PI, Math.PI, 0, 0] }, (run) => {
    const upright = run.energy;
    for (let knock = 0; knock < KNOCKS.count; knock += 1) {
      run.advance(Math.round(KNOCKS.interval / run.timeStep));
      run.poke({ link: 2, impulse: run.impulses(2).knock });
    }
    const knocked = run.energy;
    const { energy, seconds } = reach(run, KNOCKS.timeout);
    return {
      "upright, J": upright,
      "after the last, J": knocked,
      "peak afterwards, J": energy,
      "settled after, s": seconds,
    };
  });

export async function printRigs() {
  const engine = await loadEngine();
  const catalogue = await Promise.all(engine.rigNames.map((name) => engine.loadRig(name)));
  printTable(
    `Swing-ups of the rigs from files, given ${TIMEOUT} s (a share of 1 is an end stop)`,
    catalogue.filter(({ file }) => file && !file.goal).flatMap((rig) => swingUpRows(engine, rig)),
  );
  const chains = catalogue.filter(({ name }) => name.endsWith("-cart-pole"));
  const five = await engine.loadRig(cartPoleFile(FIVE_RODS));
  printTable(
    `Every change of goal, and one in ${FIVE_RODS_STRIDE} of five rods`,
    [...chains, five].map((rig) => ({
      rig: rig.name,
      ...summaryOf(changesOfGoal(engine, rig, TIMEOUT, rig === five ? FIVE_RODS_STRIDE : 1)),
    })),
  );
  printTable(`A balanced acrobot after ${KNOCKS.count} knocks, ${KNOCKS.interval} s apart`, [
    knockedAcrobot(engine),
  ]);
}
