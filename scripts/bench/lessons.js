// What the chaos lesson's fan and `furiko run` cost.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const COMMAND = fileURLToPath(new URL("../cli/furiko.js", import.meta.url));
const REPORT_MEMORY = `data:text/javascript,process.on("exit", () =>
  process.stderr.write(String(process.resourceUsage().maxRSS)))`;
const TRIES = 3;

/** @param {(string | number)[][]} rows The first is the heading. */
function printTable(rows) {
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => String(row[i]).length)));
  for (const row of rows) {
    const cells = row.map((cell, i) => String(cell)[i ? "padStart" : "padEnd"](widths[i]));
    console.log(cells.join("  "));
  }
  console.log();
}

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
 * @param {string} rig
 * @param {number} duration
 */
async function commandCost(rig, duration) {
  const flags = ["run", "--rig", rig, "--duration", String(duration)];
  const start = performance.now();
  const child = spawn(process.execPath, ["--import", REPORT_MEMORY, COMMAND, ...flags]);
  let [bytes, report] = [0, ""];
  child.stdout.on("data", (chunk) => (bytes += chunk.length));
  child.stderr.on("data", (chunk) => (report += chunk));
  const [status] = await once(child, "close");
  if (status !== 0) throw new Error(`furiko ${flags.join(" ")} failed: ${report}`);
  return { seconds: (performance.now() - start) / 1000, bytes, memory: Number(report) / 1024 };
}

/** @type {(rig: string, duration: number) => ReturnType<typeof commandCost>} */
async function bestCommandCost(rig, duration) {
  const costs = [];
  for (let i = 0; i < TRIES; i += 1) costs.push(await commandCost(rig, duration));
  return costs.reduce((best, cost) => (cost.seconds < best.seconds ? cost : best));
}

export async function printLessonCosts() {
  const fanRows = [["100 pendulums for 60 s at a 2 ms step", "% of real time", "Target"]];
  for (const integrator of ["rk4", "verlet"]) {
    const percent = (100 * (await fanShare(integrator))).toFixed(1);
    fanRows.push([integrator, percent, integrator === "rk4" ? "< 10" : ""]);
  }
  printTable(fanRows);

  const rows = [["furiko run", "Simulated s", "CSV MB", "s past start-up", "Ratio", "Peak RSS MB"]];
  const rig = "double-pendulum";
  const startUp = (await bestCommandCost(rig, 0)).seconds;
  let before;
  for (const duration of [3000, 30_000]) {
    const { seconds, bytes, memory } = await bestCommandCost(rig, duration);
    const work = seconds - startUp;
    const ratio = before ? (work / before).toFixed(1) : "";
    rows.push([
      rig,
      `${duration}`,
      (bytes / 1e6).toFixed(0),
      work.toFixed(2),
      ratio,
      memory.toFixed(0),
    ]);
    before = work;
  }
  printTable(rows);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await printLessonCosts();
