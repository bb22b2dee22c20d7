// `furiko control`: the engine's controller for a plant elsewhere, as lines of JSON.
import { CONTROLLER_OPTIONS, loadEngine } from "furiko/engine";
import { flagsHelp, optionFlags, readFlags } from "./flags.js";
import { write } from "./output.js";

/** @import { Controller, ControllerOptions } from "furiko/engine" */
/** @import { Writable } from "node:stream" */

const FLAGS = optionFlags(CONTROLLER_OPTIONS, {
  timeStep: "The usual time between measurements",
  parameters: "What the controller believes the rig's values to be",
  encoderCounts: "Measurements are positions alone, rounded to this many a turn",
});

const HELP = `Usage: furiko control [flags]

Drives a plant of yours with the controller that a simulation runs. It has never driven hardware.
Each line of JSON on standard input gets one line on standard output.

  {"time":7.002,"measurement":[0,0.1,0,0]}
                      A measurement, and when it was taken, in seconds on any steady clock.
                      Answer: {"inputs":[2.5],"mode":"swinging"}, in each motor's own unit
  [0,0.1,0,0]         The same, taken one time step after the last
  {"goal":["down"]}   Changes the goal
  {"spot":[0.2]}      Sends a cart or an arm to rest there, or the two-wheeler to [x,y]
  {}                  Changes nothing. These three get the names, units, limits and estimates

While the controller has warnings, every answer lists them as "warnings". Each also goes to standard
error, once. A line that is refused gets {"error":"…"}, and changes nothing.

${flagsHelp(FLAGS)}

furiko run --help lists the rigs. Exit status: 0 done, 1 a line was refused or the output failed,
2 a bad flag or value.
`;

/** Characters. A measurement of the largest rig takes under 500. */
const LONGEST_LINE = 65_536;

const REQUESTS =
  '{"time":…,"measurement":[…]}, a list of numbers, {"goal":[…]}, {"spot":[…]} or {}';

/**
 * The whole lines of each chunk. One that is too long is cut short as it comes, and stays too long.
 * @param {AsyncIterable<Uint8Array>} chunks
 */
async function* linesOf(chunks) {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const chunk of chunks) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/[\r\n]+/);
    rest = (lines.pop() ?? "").slice(0, LONGEST_LINE + 1);
    yield lines;
  }
  yield [rest];
}

/** @param {string} line */
function parseRequest(line) {
  if (line.length > LONGEST_LINE) throw new Error(`A line is over ${LONGEST_LINE} characters.`);
  if (line.includes("\0")) throw new Error("The input must be UTF-8; this looks like UTF-16.");
  try {
    return JSON.parse(line.trim());
  } catch {
    const start = JSON.stringify(line.slice(0, 60));
    const why = /nan|inf/i.test(line) ? ", which has no NaN or Infinity" : "";
    throw new Error(`${start} is not JSON${why}. Send ${REQUESTS}.`);
  }
}

/** @type {(controller: Controller, options: ControllerOptions) => object} */
function descriptionOf({ rig, timeStep, mode, estimates }, { encoderCounts }) {
  return {
    version: 1,
    rig: rig.name,
    timeStep,
    measurement: encoderCounts ? rig.positions : [...rig.positions, ...rig.rates],
    motors: rig.inputs.map((input, i) => ({ ...input, limit: rig.motors[i].limit })),
    links: rig.links,
    mode,
    estimates,
  };
}

/** @type {(controller: Controller, options: ControllerOptions, request: any) => object} */
function answer(controller, options, request) {
  const fields = Array.isArray(request) ? { measurement: request } : request;
  const names = typeof fields === "object" && fields && Object.keys(fields).sort().join();
  if (names === "measurement" || names === "measurement,time") {
    return { inputs: controller.act(fields.measurement, fields.time), mode: controller.mode };
  }
  if (names === "goal") controller.setGoal(request.goal);
  else if (names === "spot") controller.goTo(request.spot);
  else if (names !== "") throw new Error(`A line must be ${REQUESTS}.`);
  return descriptionOf(controller, options);
}

/**
 * @param {string[]} args What follows `furiko control`.
 * @param {{ stdin: AsyncIterable<Uint8Array>, stdout: Writable, stderr: Writable }} [streams]
 * @returns {Promise<number>} The exit status.
 */
export async function control(args, { stdin, stdout, stderr } = process) {
  const say = (/** @type {string} */ message) => stderr.write(`furiko control: ${message}\n`);
  const told = new Set();
  /** @param {readonly string[]} warnings */
  function tell(warnings) {
    for (const warning of warnings.filter((one) => !told.has(one))) {
      told.add(warning);
      say(`warning: ${warning}`);
    }
  }
  const engine = await loadEngine();
  let controller, options;
  try {
    const flags = await readFlags(args, FLAGS, engine);
    if (flags.help) return write(stdout, HELP).then(() => 0);
    options = flags.values;
    controller = engine.createController(options);
    tell([...flags.warnings, ...controller.warnings]);
  } catch (error) {
    say(`${/** @type {Error} */ (error).message}\nSee furiko control --help.`);
    return 2;
  }

  let refusals = 0;
  const replyTo = (/** @type {string} */ line) => {
    try {
      const reply = answer(controller, options, parseRequest(line));
      const { warnings } = controller;
      tell(warnings);
      return warnings.length > 0 ? { ...reply, warnings } : reply;
    } catch (error) {
      refusals += 1;
      return { error: /** @type {Error} */ (error).message };
    }
  };
  for await (const lines of linesOf(stdin)) {
    const requests = lines.filter((line) => line.trim() || line.length > LONGEST_LINE);
    const text = requests.map((line) => `${JSON.stringify(replyTo(line))}\n`).join("");
    if (text && !(await write(stdout, text))) break;
  }
  controller.dispose();
  return refusals > 0 ? 1 : 0;
}
