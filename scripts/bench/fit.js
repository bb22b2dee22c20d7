// How long a fit takes, and how that and its memory grow with the log. Each fit has a process of its own.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { printTable } from "./figures.js";
import { MACHINES, csvOf, simulateLog, truthOf } from "./logs.js";

const COMMAND = fileURLToPath(new URL("../cli/furiko.js", import.meta.url));
const REPORT_USAGE = `data:text/javascript,process.on("exit", () =>
  process.stderr.write(JSON.stringify(process.resourceUsage())))`;

/** rad, of an encoder with 10000 counts a turn. */
const COUNT = (2 * Math.PI) / 10000;

/** @type {(name: string, seconds: number, rate: number) => Promise<Record<string, string | number>>} */
async function timeFit(name, seconds, rate) {
  const machine = MACHINES[name];
  const truth = truthOf(machine, 1);
  // A free swing must last as long as its log.
  for (const { joint } of machine.drive ? [] : truth.bodies) {
    Object.assign(joint, {
      damping: (joint.damping * 20) / seconds,
      friction: (joint.friction * 20) / seconds,
    });
  }
  const rows = await simulateLog(truth, machine, { seconds, period: 1 / rate });
  const headers = [
    "time",
    ...machine.start.map((_, j) => `angle${j + 1}`),
    ...(machine.drive ? ["torque"] : []),
  ];
  const log = csvOf(headers, rows, ({ time, positions, inputs }) => [
    time,
    ...positions.map((angle) => COUNT * Math.round(angle / COUNT)),
    ...inputs,
  ]);
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "furiko-fit-"));
  try {
    fs.writeFileSync(path.join(cwd, "log.csv"), log);
    fs.writeFileSync(path.join(cwd, "guess.json"), JSON.stringify(machine.guess));
    const args = ["--import", REPORT_USAGE, COMMAND, "fit", "log.csv", "--rig", "guess.json"];
    const { status, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
    if (status !== 0) throw new Error(stderr);
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.slice(stderr.indexOf("{")));
    return {
      Rig: name,
      Log: `${seconds} s at ${rate} Hz`,
      Verdict: /the fit is (\w+)/.exec(stderr)?.[1] ?? "",
      "Processor time, s": (userCPUTime + systemCPUTime) / 1e6,
      "Peak memory, MiB": maxRSS / 1024,
    };
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}

export async function printFits() {
  /** @type {[string, number, number][]} */
  const cases = [
    ["two rods", 70, 100],
    ["two rods", 700, 100],
    ["three rods", 34, 100],
    ["three rods", 340, 100],
    ["pendubot", 360, 1000],
    ["pendubot", 3600, 1000],
  ];
  const rows = [];
  for (const one of cases) rows.push(await timeFit(...one));
  printTable("furiko fit, start-up included", rows);
}
