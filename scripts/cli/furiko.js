#!/usr/bin/env node
import fs from "node:fs";
import { parseArgs } from "node:util";
import { copyFiles } from "./copy.js";
import { DEFAULT_PORT, DIST, serve } from "./serve.js";
import { UsageError } from "./usage-error.js";

const HELP = `Usage: furiko <command> [options]

  serve             Show the demo, the lessons and the studio in a browser
    --port NUMBER   Default: ${DEFAULT_PORT}, or any free port if that is taken
    --host ADDRESS  Default: 127.0.0.1, which only this computer can reach

  copy DIR          Write the files that a site hosts into DIR, or update them there.
                    No other file is overwritten
    --pages         Also write the demo, the lessons, the studio and the offline copy

  run               Simulate, and stream CSV to standard output; see furiko run --help

  linearise         Write a rig's A, B and K, as JSON or as text; see furiko linearise --help

  control           Drive a plant of yours, by lines of JSON; see furiko control --help

  import MODEL      Turn a URDF, xacro, SDF or MJCF model into a rig file. MODEL may be a
                    folder with one model. Notes go to standard error
    -o, --output FILE        Default: standard output. An earlier rig file is kept as FILE.bak
    --arg NAME=VALUE         An argument of a xacro. Repeat it for more
    --model NAME             Which model of an SDF world to read
    --path FOLDER            A further folder of packages, models or includes. Repeat it for more
    --motor JOINT=LIMIT      A motor in N or N·m, in place of the model's. Repeat it for more
    --no-motors              No motor, whatever the model says
    --skip-missing-meshes    Go without missing meshes that are only drawn

  fit LOG…          Fit a rig file to CSV logs of the real machine. What it finds goes to
                    standard error
    --rig FILE               The first guess
    -o, --output FILE        Default: standard output. An earlier rig file is kept as FILE.bak
    --time COLUMN            Columns are named by their headers, and only where it asks for them
    --joint JOINT=COLUMN     A joint's position. Repeat it for more
    --input JOINT=COLUMN     The input of a joint's motor. Repeat it for more
    --free-swing             Every motor was off
    --report FILE            Also write the plots and the table, as one HTML file
    --recording FILE         Also write a stretch of the first log, for a tag to play
    --from TIME, --to TIME   That stretch, in s from the first row. Default: the liveliest 20 s
    --simulated              Mark the recording as that of no real machine
    --keep-poor              Write the rig even if it does not explain the logs

  mark CHALLENGE FILES…      Score students' controllers into one CSV. FILES may be folders.
                    CHALLENGE: hold, centre, pokes, swing-up, swing-up-delay, or a challenge file
    --rig RIG                A rig's name or file, for those five. Default: cart-pole
    -o, --output FILE        Default: standard output. An earlier sheet is kept as FILE.bak

  --help, --version`;

/** @param {string[]} args */
async function serveCommand(args) {
  const { values } = parseArgs({
    args,
    options: { port: { type: "string" }, host: { type: "string" } },
  });
  const { port, host } = values;
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535)) {
    throw new UsageError(`--port is "${port}"; it must be a whole number from 0 to 65535.`);
  }
  // Node takes an empty host for every address of the machine.
  if (host === "") throw new UsageError("--host is empty; it must be an address.");
  const { url } = await serve({ root: DIST, port: port ? Number(port) : undefined, host });
  console.log(`Furiko is at ${url} (Ctrl+C stops it)`);
}

/** @param {string[]} args */
async function copyCommand(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { pages: { type: "boolean" } },
  });
  const [target] = positionals;
  if (positionals.length !== 1 || !target) {
    throw new UsageError("copy takes one folder, as in: furiko copy public/furiko");
  }
  const written = copyFiles(DIST, target, { withPages: values.pages });
  console.log(`Wrote ${written.length} files to ${target}. Link furiko.js there from your page.`);
}

/** @param {string[]} args */
async function runCommand(args) {
  const { run } = await import("./run.js");
  process.exitCode = await run(args);
}

/** @param {string[]} args */
async function lineariseCommand(args) {
  const { linearise } = await import("./linearise.js");
  process.exitCode = await linearise(args);
}

/** @param {string[]} args */
async function controlCommand(args) {
  const { control } = await import("./control.js");
  process.exitCode = await control(args);
}

/** @param {string[]} args */
async function importCommand(args) {
  const { importModel } = await import("./import.js");
  await importModel(args);
}

const COMMANDS = new Map([
  ["serve", serveCommand],
  ["copy", copyCommand],
  ["run", runCommand],
  ["linearise", lineariseCommand],
  ["control", controlCommand],
  ["import", importCommand],
  ["fit", async (args) => (await import("./fit.js")).fit(args)],
  ["mark", async (args) => (await import("./mark.js")).mark(args)],
]);

const HAVE_OWN_HELP = ["run", "linearise", "control"];

/** @param {string[]} words */
async function main(words) {
  const [typed, ...args] = words;
  const name = typed === "linearize" ? "linearise" : typed;
  if (name === "--version") {
    const manifest = fs.readFileSync(new URL("../../package.json", import.meta.url), "utf8");
    return console.log(JSON.parse(manifest).version);
  }
  const asksForHelp = words.includes("--help") || words.includes("-h") || name === "help";
  if (name === undefined || (asksForHelp && !HAVE_OWN_HELP.includes(name)))
    return console.log(HELP);

  const command = COMMANDS.get(name);
  if (!command)
    throw new UsageError(`"${name}" is not a command; use ${[...COMMANDS.keys()].join(", ")}.`);
  if (!fs.existsSync(`${DIST}/files.json`)) {
    throw new Error(
      `${DIST} is not built. In a checkout, run "npm run build"; ` +
        "from git, install again without --ignore-scripts.",
    );
  }
  await command(args);
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  const { message, code } = /** @type {NodeJS.ErrnoException} */ (error);
  const isUsage = error instanceof UsageError || code?.startsWith("ERR_PARSE_ARGS");
  console.error(`furiko: ${message}${isUsage ? "\nSee furiko --help." : ""}`);
  process.exitCode = isUsage ? 2 : 1;
}
