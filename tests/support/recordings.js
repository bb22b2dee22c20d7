// A cart with a rod, and recordings of it or of a machine that differs from it.
import { loadEngine } from "furiko/engine";
import { encodeRecording } from "../../web/engine/recording-file.js";

const rod = (name, parent, z, length) => ({
  ...{ name, parent, position: [0, 0, z], joint: { axis: [0, -1, 0] } },
  ...{ mass: 0.2, centre: [0, 0, -length / 2], inertia: [2e-3, 2e-3, 1e-5] },
});

/** @param {number} [mass] Of the cart. */
export const cartRig = (mass = 1) => ({
  version: 3,
  bodies: [
    {
      ...{ name: "cart", position: [0, 0, 0.8], mass, inertia: [1e-3, 1e-3, 1e-3] },
      joint: { type: "slide", axis: [1, 0, 0], range: [-0.8, 0.8] },
    },
    rod("rod", "cart", 0, 0.5),
  ],
  motors: [{ joint: "cart", limit: 20 }],
});

/** Returns the recording file, and the machine's true state at each hundredth of a second. */
export async function record(rig, { seconds = 4, window = 1, ...more } = {}) {
  const engine = await loadEngine({ builtIn: false });
  const machine = engine.createSimulation({
    rig: await engine.loadRig(rig),
    controller: "manual",
    state: [0, 1.2, 0, 0],
  });
  const rows = Array.from({ length: 100 * seconds + 1 }, () => {
    const { time, state } = machine;
    const input = 4 * Math.sin(5 * time) - 30 * state[0] - 5 * state[2];
    machine.setInputs([input]);
    machine.advance(Math.round(0.01 / machine.timeStep));
    return { time, state, input };
  });
  machine.dispose();
  const column = (index) => rows.map(({ state }) => state[index]);
  const file = encodeRecording({
    times: rows.map(({ time }) => time),
    // Not in the rig's order, which a reader may not count on.
    joints: [
      { name: "rod", type: "hinge", positions: column(1), rates: column(3) },
      { name: "cart", type: "slide", positions: column(0), rates: column(2) },
    ],
    motors: [{ joint: "cart", inputs: rows.map(({ input }) => input) }],
    window,
    ...more,
  });
  return { file, states: rows.map(({ state }) => state) };
}
