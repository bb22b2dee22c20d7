// Seeded logs of simulated machines whose numbers differ from a first guess. The fit's tests use them too.
import { loadEngine } from "furiko/engine";
import { seededUniform } from "./trial.js";

/**
 * @typedef {object} Machine
 * @property {any} guess A rig file.
 * @property {number[]} start Its positions.
 * @property {(state: number[], wave: number) => number[]} [drive] `wave` wanders between about ±1.
 */

/** @typedef {{ time: number, positions: number[], rates: number[], inputs: number[] }} Row */

const STEP = 0.001;

/** @type {(name: string, parent: string | null, position: number[], length: number, mass: number, axis?: number[]) => any} */
const rod = (name, parent, position, length, mass, axis = [0, -1, 0]) => ({
  name,
  parent,
  position,
  joint: { axis },
  mass,
  centre: [0, 0, -length / 2],
  inertia: [1, 1, 0.01].map((share) => (share * mass * length ** 2) / 12),
});

/** @param {number[]} lengths */
const chain = (lengths) =>
  lengths.map((length, i) =>
    rod(`rod${i + 1}`, i ? `rod${i}` : null, [0, 0, i ? -lengths[i - 1] : 1], length, 0.15),
  );

const cart = {
  name: "cart",
  position: [0, 0, 1],
  joint: { type: "slide", axis: [1, 0, 0], range: [-0.6, 0.6] },
  mass: 0.8,
  inertia: [1e-3, 1e-3, 1e-3],
};
const pole = rod("pole", "cart", [0, 0, 0], 0.5, 0.2);

/** @type {(bodies: any[], ...motors: any[]) => any} */
const rig = (bodies, ...motors) => ({ version: 3, bodies, motors });

/** @type {Record<string, Machine>} */
export const MACHINES = {
  rod: { guess: rig(chain([0.3])), start: [2] },
  "two rods": { guess: rig(chain([0.2, 0.25])), start: [1.6, 0.5] },
  "three rods": { guess: rig(chain([0.2, 0.22, 0.25])), start: [0.9, 0.3, -0.4] },
  pendubot: {
    guess: rig(chain([0.25, 0.3]), { joint: "rod1", limit: 2 }),
    start: [0, 0],
    drive: ([, , rate], wave) => [0.2 * wave - 0.03 * rate],
  },
  "cart-pole": {
    guess: rig([cart, pole], { joint: "cart", limit: 20 }),
    start: [0, 0],
    drive: ([x, , speed], wave) => [3 * wave - 25 * x - 6 * speed],
  },
  stepper: {
    guess: rig([cart, pole], { joint: "cart", type: "acceleration", limit: 15 }),
    start: [0, 0],
    drive: ([x, , speed], wave) => [2 * wave - 12 * x - 5 * speed],
  },
  furuta: {
    guess: rig(
      [
        {
          name: "arm",
          position: [0, 0, 0.3],
          joint: { axis: [0, 0, 1] },
          mass: 0.1,
          inertia: [2e-4, 2e-4, 2e-4],
        },
        rod("rod", "arm", [0.1, 0, 0], 0.15, 0.03, [1, 0, 0]),
      ],
      { joint: "arm", type: "voltage", limit: 12, torqueConstant: 0.04, resistance: 8 },
    ),
    start: [0, 0],
    drive: ([angle, , rate], wave) => [2 * wave - 2 * angle - 0.2 * rate],
  },
  wheel: {
    guess: rig(
      [
        ...chain([0.2]),
        {
          name: "wheel",
          parent: "rod1",
          position: [0, 0, -0.2],
          joint: { axis: [0, -1, 0] },
          mass: 0.1,
          inertia: [1e-4, 2e-4, 1e-4],
        },
      ],
      { joint: "wheel", limit: 0.1 },
    ),
    start: [0.5, 0],
    drive: ([, , , rate], wave) => [0.03 * wave - 2e-4 * rate],
  },
  spring: {
    guess: rig([{ ...cart, joint: { ...cart.joint, stiffness: 30 } }, pole]),
    start: [0.2, 0.8],
  },
};

/**
 * The machine itself: masses, lengths of centres and motors off by up to a quarter, and with friction.
 * @param {Machine} machine
 * @param {number} seed
 */
export function truthOf({ guess, drive }, seed) {
  const uniform = seededUniform(seed);
  const truth = structuredClone(guess);
  for (const body of truth.bodies) {
    const [mass, length] = [uniform(0.8, 1.25), uniform(0.8, 1.25)];
    body.mass *= mass;
    body.centre &&= body.centre.map((/** @type {number} */ x) => length * x);
    body.inertia = body.inertia.map((/** @type {number} */ x) => mass * length ** 2 * x);
    const inertia = body.joint.type === "slide" ? body.mass : body.inertia[1];
    const loss = inertia * (drive ? 0.3 : 0.03);
    body.joint = {
      ...body.joint,
      damping: loss * uniform(0.5, 2),
      friction: loss * uniform(0, 0.5),
    };
    if (body.joint.stiffness) body.joint.stiffness *= uniform(0.7, 1.4);
  }
  for (const motor of truth.motors) if (motor.resistance) motor.resistance *= uniform(0.85, 1.2);
  return truth;
}

/**
 * @param {any} truth A rig file.
 * @param {Machine} machine
 * @param {{ seed?: number, seconds?: number, period?: number, lag?: number, jitter?: number }} [run]
 *   Times are in s, and are rounded to whole milliseconds. `jitter` is the most that a period strays.
 * @returns {Promise<Row[]>}
 */
export async function simulateLog(truth, { start, drive }, run = {}) {
  const { seed = 1, seconds = 15, period = 0.01, lag = 0, jitter = 0 } = run;
  const uniform = seededUniform(seed + 1000);
  const waves = [1.7, 4.1, 7.3, 12.9].map((rate) => [rate * uniform(0.85, 1.15), uniform(0, 6)]);
  const engine = await loadEngine({ builtIn: false });
  const simulation = engine.createSimulation({
    rig: await engine.loadRig(truth),
    controller: drive ? "manual" : "none",
    timeStep: STEP,
    state: [...start, ...start.map(() => 0)],
  });
  /** @type {Row[]} */
  const rows = [];
  for (let [step, next, acting] = [0, 0, 0]; step * STEP < seconds;) {
    if (step === next) {
      const [time, state] = [step * STEP, [...simulation.state]];
      const wave = waves.reduce((sum, [rate, phase]) => sum + Math.sin(rate * time + phase) / 2, 0);
      const inputs = drive?.(state, wave) ?? [];
      rows.push({
        time,
        positions: state.slice(0, start.length),
        rates: state.slice(start.length),
        inputs,
      });
      next += Math.max(1, Math.round((period + uniform(-jitter, jitter)) / STEP));
    }
    const dueAt = () =>
      drive && acting < rows.length ? Math.round((rows[acting].time + lag) / STEP) : Infinity;
    while (dueAt() <= step) {
      const limits = truth.motors.map((/** @type {any} */ { limit }) => limit);
      simulation.setInputs(
        rows[acting++].inputs.map((u, m) => Math.max(-limits[m], Math.min(limits[m], u))),
      );
    }
    const steps = Math.min(next, dueAt()) - step;
    simulation.advance(steps);
    step += steps;
  }
  simulation.dispose();
  return rows;
}

/**
 * @param {string[]} headers
 * @param {Row[]} rows
 * @param {(row: Row) => (number | string)[]} [cellsOf] By default the time, positions and inputs in SI.
 */
export function csvOf(
  headers,
  rows,
  cellsOf = (row) => [row.time, ...row.positions, ...row.inputs],
) {
  const text = (/** @type {number | string} */ cell) =>
    typeof cell === "number" ? Number(cell.toFixed(5)) : cell;
  const lines = [
    ...(headers.length > 0 ? [headers] : []),
    ...rows.map((row) => cellsOf(row).map(text)),
  ];
  return new TextEncoder().encode(`${lines.join("\n")}\n`);
}
