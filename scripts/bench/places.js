// Cranes: how soon they carry a load over half their rail, and how much it then sways.
import { loadEngine } from "furiko/engine";
import { median, printTable } from "./figures.js";
import { seededUniform, withSimulation } from "./trial.js";

/** @import { RigFile } from "furiko/engine" */

const CRANES = 100;
const [GRAVITY, DEGREE] = [9.81, Math.PI / 180];
const periodOf = (/** @type {number} */ rope) => 2 * Math.PI * Math.sqrt(rope / GRAVITY);

/**
 * From a desk model to a workshop's, with a load of a tenth to five times its trolley. Its rail is
 * 1.5 to 6 ropes long, and its motor can speed both up by 0.15 to 1 g. A stepper's top speed
 * covers half the rail in a third of a period to a whole one.
 * @param {(low: number, high: number) => number} uniform
 * @returns {RigFile}
 */
export function seededCrane(uniform) {
  /** @type {typeof uniform} */
  const spread = (low, high) => low * (high / low) ** uniform(0, 1);
  const [rope, trolley] = [spread(0.2, 4), spread(0.3, 100)];
  const [load, half] = [trolley * spread(0.1, 5), (rope * uniform(1.5, 6)) / 2];
  const acceleration = GRAVITY * spread(0.15, 1);
  const force = (trolley + load) * acceleration;
  const speed = (half / periodOf(rope)) * uniform(1, 3);
  const motors = [
    { type: "force", limit: force },
    { type: "acceleration", limit: acceleration, maxSpeed: speed },
    // Back-EMF takes all of its 24 V at half as much again.
    {
      type: "voltage",
      limit: 24,
      torqueConstant: 0.05,
      gear: 320 / speed,
      resistance: 384 / speed / force,
    },
  ];
  return {
    version: 3,
    goal: ["down"],
    bodies: [
      {
        name: "trolley",
        position: [0, 0, 1.2 * rope],
        joint: {
          type: "slide",
          axis: [1, 0, 0],
          range: [-half, half],
          damping: trolley * uniform(0, 1),
        },
        mass: trolley,
      },
      {
        name: "rope",
        parent: "trolley",
        joint: { axis: [0, -1, 0] },
        mass: load,
        centre: [0, 0, -rope],
      },
    ],
    motors: [/** @type {any} */ ({ joint: "trolley", ...motors[Math.floor(uniform(0, 3))] })],
  };
}

/**
 * Carries the load from a quarter of the rail to three quarters, and watches for five periods of
 * the pendulum that it is under a trolley which stands still.
 * @param {import("furiko/engine").Engine} engine
 * @param {import("furiko/engine").Rig} rig
 * @returns {{ periods: number, sway: number, peak: number }} When the trolley came within 1 % of
 *   the way for good, with under 1° of sway. The degrees of sway after two periods, and on the way.
 */
export function carryOverHalf(engine, rig) {
  const to = Number(rig.joints[0].range?.[1]) / 2;
  const { mass, centre, inertia } = /** @type {any} */ (rig.file).bodies[1];
  const period = periodOf(-centre[2] - inertia[1] / (mass * centre[2]));
  return withSimulation(engine, { rig, state: [-to, 0, 0, 0] }, (run) => {
    const result = { periods: 0, sway: 0, peak: 0 };
    run.goTo([to]);
    while (run.time < 5 * period) {
      run.advance(5);
      const [position, angle] = run.state;
      const sway = Math.abs(angle) / DEGREE;
      if (sway >= 1 || Math.abs(position - to) > 0.02 * to) result.periods = run.time / period;
      if (run.time > 2 * period) result.sway = Math.max(result.sway, sway);
      result.peak = Math.max(result.peak, sway);
    }
    return result;
  });
}

export async function printCranes() {
  const engine = await loadEngine();
  const uniform = seededUniform(1);
  const files = Array.from({ length: CRANES }, () => seededCrane(uniform));
  /** @type {(name: string, rigs: (string | RigFile)[]) => Promise<Record<string, string>>} */
  async function row(name, rigs) {
    const loaded = await Promise.all(rigs.map((rig) => engine.loadRig(rig)));
    const results = loaded.map((rig) => carryOverHalf(engine, rig));
    /** @type {(key: "periods" | "sway" | "peak") => string} */
    const figures = (key) => {
      const values = results.map((result) => result[key]);
      return `${median(values).toFixed(2)}, ${Math.max(...values).toFixed(2)}`;
    };
    return {
      Crane: name,
      Periods: figures("periods"),
      "Sway after two periods, °": figures("sway"),
      "Sway on the way, °": figures("peak"),
    };
  }
  printTable("Cranes over half their rail: median, worst", [
    await row("The catalogue's", ["crane"]),
    await row(`${CRANES} seeded`, files),
  ]);
}
