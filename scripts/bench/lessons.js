// What the chaos lesson's fan and `furiko run` cost.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { printTable } from "./figures.js";

const COMMAND = fileURLToPath(new URL("../cli/furiko.js", import.meta.url));
const REPORT_USAGE = `data:text/javascript,process.on("exit", () =>
  process.stderr.write(JSON.stringify(process.resourceUsage())))`;
const TRIES = 3;

/**
 * The lesson's own run, frame by frame, without drawing: 100 pendulums, the repetition at a finer
 * step, the Lyapunov companion, the tip's path and the plot's samples.
 * @param {string} integrator
 * @returns {Promise<number>} Seconds of work for a simulated one.
 */
async function fanShare(integrator) {
  // Imported late, since they need the build.
  const { loadEngine } = await import("furiko/engine");
  const { loadAnalysis } = await import("../../web/engine/analysis.js");
  const { ChaosRun } = await import("../../web/pages/lessons/chaos/run.js");
  const { FIELDS, optionsOf } = await import("../../web/pages/lessons/chaos/settings.js");
  const { usualSettings } = await import("../../web/pages/lessons/fields.js");
  const [engine, analysis] = [await loadEngine(), await loadAnalysis()];

  const STEPS_PER_FRAME = 8;
  const settings = { ...usualSettings(FIELDS), integrator, count: 100 };
  const shares = Array.from({ length: TRIES }, () => {
    const simulation = engine.createSimulation(optionsOf(settings));
    const run = new ChaosRun(analysis, settings, { simulation });
    const start = performance.now();
    while (run.steps < run.lastStep) {
      run.advance(STEPS_PER_FRAME);
      void run.fan.joints;
    }
    const share = (performance.now() - start) / 1000 / simulation.time;
    run.dispose();
    return share;
  });
  return Math.min(...shares);
}

/**
 * One `furiko run` into a pipe.
 * @param {number} duration
 */
async function commandCost(duration) {
  const flags = ["run", "--rig", "double-pendulum", "--duration", String(duration)];
  const child = spawn(process.execPath, ["--import", REPORT_USAGE, COMMAND, ...flags]);
  let [bytes, report] = [0, ""];
  child.stdout.on("data", (chunk) => (bytes += chunk.length));
  child.stderr.on("data", (chunk) => (report += chunk));
  const [status] = await once(child, "close");
  if (status !== 0) throw new Error(`furiko ${flags.join(" ")} failed: ${report}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(report);
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, bytes, memory: maxRSS / 1024 };
}

export async function printLessonCosts() {
  const fans = [];
  for (const integrator of ["rk4", "verlet"]) {
    fans.push({ Method: integrator, "% of real time": 100 * (await fanShare(integrator)) });
  }
  printTable("The chaos lesson's 100 pendulums, 60 s at a 2 ms step, without drawing", fans);

  // Both runs are long enough for Node's heap to have reached the size that it keeps.
  const startUp = await commandCost(0);
  const runs = [];
  for (const duration of [4000, 40_000]) {
    const { seconds, bytes, memory } = await commandCost(duration);
    runs.push({
      "Simulated, s": duration,
      "CSV, MB": bytes / 1e6,
      "Processor time past start-up, s": seconds - startUp.seconds,
      "Peak resident memory, MiB": memory,
    });
  }
  printTable("`furiko run --rig double-pendulum` into a pipe", runs);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await printLessonCosts();
