// RealAIGym's robustness and uptime tasks. Each rig's robustness takes minutes, and so a thread.
import { once } from "node:events";
import { Worker, parentPort, workerData } from "node:worker_threads";
import { loadEngine } from "furiko/engine";
import { printTable } from "../figures.js";
import { MODEL_SWEEPS, PARTS, endsUpright } from "./robustness.js";
import { uptime } from "./uptime.js";

const RIGS = /** @type {const} */ (["pendubot", "acrobot"]);
const SEEDS = 10;
const HASTY_TIME_WEIGHT = 1000;

const mean = (/** @type {(number | boolean)[]} */ values) =>
  values.map(Number).reduce((sum, value) => sum + value) / values.length;
const tally = (/** @type {boolean[]} */ passes) =>
  `${passes.filter(Boolean).length} of ${passes.length}`;

/** @param {(typeof RIGS)[number]} rig */
async function robustnessOf(rig) {
  const engine = await loadEngine();
  const parts = Object.entries(PARTS).map(([name, part]) => ({
    name,
    passes: part((faults, seed) => endsUpright(engine, { rig }, faults, seed)),
  }));
  const models = [...parts[0].passes];
  return Object.fromEntries([
    ["score", mean(parts.map(({ passes }) => mean(passes)))],
    ...parts.map(({ name, passes }) => [name, tally(passes)]),
    ...Object.entries(MODEL_SWEEPS).map(([name, { length }]) => [
      `model: ${name}`,
      tally(models.splice(0, length)),
    ]),
  ]);
}

export async function printRobustness() {
  const threads = RIGS.map((rig) => new Worker(new URL(import.meta.url), { workerData: { rig } }));
  const [[pendubot], [acrobot]] = await Promise.all(threads.map((one) => once(one, "message")));
  printTable(
    "RealAIGym's robustness task, our own runs with default options",
    Object.keys(pendubot).map((part) => ({
      part,
      pendubot: pendubot[part],
      acrobot: acrobot[part],
    })),
  );
}

export async function printUptime() {
  const engine = await loadEngine();
  const rows = RIGS.flatMap((rig) =>
    [undefined, HASTY_TIME_WEIGHT].map((timeWeight) => {
      const shares = Array.from({ length: SEEDS }, (_, i) =>
        uptime(engine, { rig, timeWeight }, i + 1),
      );
      return {
        rig,
        timeWeight: timeWeight ?? "default",
        [`mean of ${SEEDS} seeds`]: mean(shares),
        worst: Math.min(...shares),
      };
    }),
  );
  printTable("RealAIGym's uptime task, our own runs", rows);
}

if (workerData?.rig) parentPort?.postMessage(await robustnessOf(workerData.rig));
