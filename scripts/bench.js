// `npm run bench`, or `npm run bench -- frames ipopt` for some parts alone.
import { cpus } from "node:os";
import { buildAll } from "./build/all.js";
import { chosenParts } from "./toolchain/parts.js";
import { main, say } from "./toolchain/process.js";

/** Each is imported late, since it needs the build. @type {Record<string, () => Promise<unknown>>} */
const PARTS = {
  frames: async () => (await import("./bench/frames.js")).printFrameCosts(),
  steps: async () => (await import("./bench/steps.js")).printStepCosts(),
  "swing-ups": async () => (await import("./bench/swing-ups.js")).printSwingUps(),
  rigs: async () => (await import("./bench/rigs.js")).printRigs(),
  "two-wheeler": async () => (await import("./bench/two-wheeler.js")).printTwoWheeler(),
  cranes: async () => (await import("./bench/places.js")).printCranes(),
  meshes: async () => (await import("./bench/meshes.js")).printMeshes(),
  leaderboard: async () => (await import("./bench/leaderboard.js")).printLeaderboard(),
  robustness: async () => (await import("./bench/gym/index.js")).printRobustness(),
  uptime: async () => (await import("./bench/gym/index.js")).printUptime(),
  budgets: async () => (await import("./bench/budgets.js")).printBudgets(),
  start: async () => (await import("./bench/start.js")).printStarts(),
  smoothness: async () => (await import("./bench/smoothness.js")).printSmoothness(),
  marking: async () => (await import("./bench/marking.js")).printMarking(),
  fit: async () => (await import("./bench/fit.js")).printFits(),
  lessons: async () => (await import("./bench/lessons.js")).printLessonCosts(),
  studio: async () => (await import("./bench/studio.js")).printStudioImport(),
  floor: async () => (await import("./bench/floor.js")).printFloorFinding(),
  settings: async () => (await import("./bench/settings/run.js")).printSettings(),
  ipopt: async () => (await import("./bench/ipopt.js")).printIpoptComparison(),
  crocoddyl: async () => (await import("./bench/crocoddyl.js")).printCrocoddylComparison(),
};

await main(async () => {
  const names = chosenParts(PARTS);
  await buildAll();
  console.log(`${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.versions.node}`);
  for (const name of names) {
    await PARTS[name]().catch((/** @type {Error} */ error) => {
      say(`the ${name} benchmark could not run: ${error.message}`);
      process.exitCode = 1;
    });
  }
});
