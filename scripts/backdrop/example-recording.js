// Writes the demo's example of a recording, and the rig that was fitted to it. The log is of no real
// machine: it is a simulated double cart-pole, whose numbers differ from the catalogue's. It needs a build.
import fs from "node:fs";
import path from "node:path";
import { loadEngine } from "furiko/engine";
import { fitRig, makeRecording } from "furiko/fit";
import { csvOf, truthOf } from "../bench/logs.js";
import { ROOT } from "../build/paths.js";

/** Seconds: the controller's period, and the log's length. */
const [PERIOD, DURATION] = [0.005, 20];
/** The encoders' steps: metres on the rail, and radians at each rod. */
const RESOLUTIONS = [5e-5, (2 * Math.PI) / 8192, (2 * Math.PI) / 8192];
/** @type {[seconds: number, goal: string[]][]} It ends hanging, as it began, so that it loops. */
const GOALS = [
  [5, ["down", "up"]],
  [9, ["up", "down"]],
  [13, ["up", "up"]],
  [16.5, ["down", "down"]],
];

const engine = await loadEngine({ builtIn: false });
const guess = JSON.parse(
  fs.readFileSync(path.join(ROOT, "rigs/double-cart-pole/double-cart-pole.json"), "utf8"),
);
const machine = engine.createSimulation({
  rig: await engine.loadRig(truthOf({ guess, start: [] }, 1)),
  timeStep: PERIOD,
});
machine.replay(
  GOALS.map(([time, goal]) => ({ type: "goal", goal, step: Math.round(time / PERIOD) })),
);

const rows = Array.from({ length: DURATION / PERIOD + 1 }, () => {
  const { time, state } = machine;
  const positions = RESOLUTIONS.map((step, i) => step * Math.round(state[i] / step));
  machine.advance(1);
  return { time, positions, rates: [], inputs: machine.inputs };
});
const names = machine.rig.joints.map(({ name }) => name);
const logs = [csvOf(["time", ...names, "force"], rows)];
const fit = await fitRig(guess, logs, {
  time: "time",
  joints: Object.fromEntries(names.map((name) => [name, name])),
  inputs: { [names[0]]: "force" },
});
const recording = await makeRecording(fit, logs, { from: 0, to: DURATION, simulated: true });

for (const [name, file] of Object.entries({ rig: fit.rig, recording })) {
  fs.writeFileSync(path.join(ROOT, `assets/example-${name}.json`), `${JSON.stringify(file)}\n`);
}
console.log(`The fit is ${fit.report.verdict}, with windows of ${recording.window} s.`);
