// How long `furiko mark` takes for a class.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gradedChallenge, loadCourse, startersOf } from "furiko/challenge";
import { printTable } from "./figures.js";

const COMMAND = fileURLToPath(new URL("../cli/furiko.js", import.meta.url));
const REPORT_USAGE = `data:text/javascript,process.on("exit", () =>
  process.stderr.write(JSON.stringify(process.resourceUsage())))`;
const FILES = 60;

/** Nearly all the work that the sandbox allows a call. */
const BUSY = `function control(measurement) {
  let sum = 0;
  for (let i = 0; i < 1250; i++) sum += measurement[i & 3];
  return 0 * sum;
}`;

/** @type {(rig: string, challenge: string, codes: string[]) => Record<string, number>} */
function timeClass(rig, challenge, codes) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "furiko-class-"));
  try {
    for (let i = 0; i < FILES; i++) {
      fs.writeFileSync(path.join(folder, `${i}.js`), codes[i % codes.length]);
    }
    const args = ["--import", REPORT_USAGE, COMMAND, "mark", challenge, folder, "--rig", rig];
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
    if (status !== 0) throw new Error(stderr);
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.slice(stderr.indexOf("{")));
    return {
      "Ran all 10 s": stdout.match(/,(passed|unsettled),/g)?.length ?? 0,
      Seconds: (performance.now() - start) / 1000,
      "Processor time, s": (userCPUTime + systemCPUTime) / 1e6,
      "Peak memory, MiB": maxRSS / 1024,
    };
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** @param {string} rig */
async function startersFor(rig) {
  const course = await loadCourse(await gradedChallenge(rig, "pokes"));
  return startersOf(course).flatMap(({ code }) => code ?? []);
}

export async function printMarking() {
  /** @type {[string, string, string, string[]][]} */
  const classes = [
    ["The starters", "cart-pole", "pokes", await startersFor("cart-pole")],
    ["The LQR starter", "triple-cart-pole", "pokes", await startersFor("triple-cart-pole")],
    ["Endless loops", "cart-pole", "pokes", ["function control() { for (;;); }"]],
    ["At the limit of work", "cart-pole", "swing-up", [BUSY]],
  ];
  printTable(
    `furiko mark, ${FILES} files, start-up and the planner's run included`,
    classes.map(([Files, Rig, challenge, codes]) => ({
      Files,
      Rig,
      ...timeClass(Rig, challenge, codes),
    })),
  );
}
