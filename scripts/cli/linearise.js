// `furiko linearise`: a rig's linear model about its goal, and gains that balance it.
import { loadEngine } from "furiko/engine";
import { flagsHelp, optionFlags, readFlags } from "./flags.js";
import { write } from "./output.js";

/** @import { Linearisation, Simulation } from "furiko/engine" */
/** @import { Writable } from "node:stream" */

/** @type {Record<string, (model: Linearisation) => number[][]>} */
const MATRICES = {
  all: ({ a, b, k }) => [
    ...a.map((row, i) => [...row, ...b[i]]),
    ...k.map((row) => [...row, ...k.map(() => 0)]),
  ],
  a: ({ a }) => a,
  b: ({ b }) => b,
  k: ({ k }) => k,
  state: ({ state }) => state.map((value) => [value]),
  inputs: ({ inputs }) => inputs.map((value) => [value]),
};

const FLAGS = {
  format: {
    kind: "name",
    choices: ["json", "text"],
    description: "json, which is the default, or text: one matrix of bare numbers",
  },
  matrix: {
    kind: "name",
    choices: Object.keys(MATRICES),
    description: "As text: a, b, k, state, inputs, or by default all, which is [A B; K 0]",
  },
  ...optionFlags(["rig", "parameters", "goal", "state", "timeStep"], {
    state: "The goal is taken, by whole turns, as near as can be to this",
    timeStep: "The gains are for inputs that are held this long, or for 2 ms if that is more",
  }),
};

const HELP = `Usage: furiko linearise [flags]

Writes a rig's linear model about its goal, in continuous time and SI units, and an LQR's gains:

  x' = A (x - state) + B (u - inputs)       u = inputs - K (x - state)

${flagsHelp(FLAGS)}

Example:
  furiko linearise --rig cart-pole --matrix a > A.txt
  A = load("A.txt") in MATLAB, or A = numpy.loadtxt("A.txt") in Python

furiko run --help lists the rigs. Exit status: 0 done, 1 no gains exist or the output failed,
2 a bad flag or value.
`;

/** MATLAB's comments begin with % and NumPy's with #, so there are none. */
const asText = (/** @type {number[][]} */ rows) => rows.map((row) => `${row.join(" ")}\n`).join("");

/** @type {(simulation: Simulation, model: Linearisation) => string} With a line for each row. */
function asJson({ rig }, model) {
  const fields = {
    version: 1,
    rig: rig.name,
    coordinates: [...rig.positions, ...rig.rates],
    motors: rig.inputs.map((input, i) => ({ ...input, limit: rig.motors[i].limit })),
    ...model,
  };
  const lines = Object.entries(fields).map(([name, value]) => {
    const isTable = Array.isArray(value) && typeof value[0] === "object";
    const text = isTable
      ? `[\n${value.map((row) => `    ${JSON.stringify(row)}`).join(",\n")}\n  ]`
      : JSON.stringify(value);
    return `  "${name}": ${text}`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}

/**
 * @param {string[]} args What follows `furiko linearise`.
 * @param {{ stdout: Writable, stderr: Writable }} [streams]
 * @returns {Promise<number>} The exit status.
 */
export async function linearise(args, { stdout, stderr } = process) {
  const say = (/** @type {string} */ message) => stderr.write(`furiko linearise: ${message}\n`);
  const engine = await loadEngine();
  let simulation, text, numbers;
  try {
    const { help, values, warnings } = await readFlags(args, FLAGS, engine);
    if (help) return write(stdout, HELP).then(() => 0);
    const { matrix, format = matrix ? "text" : "json", ...options } = values;
    if (matrix && format === "json") throw new Error("--matrix is for text; JSON holds them all.");
    simulation = engine.createSimulation(options);
    if (simulation.rig.roams && simulation.goal?.includes("down"))
      throw new Error(`${simulation.rig.name} has a linear model only about upright.`);
    const model = simulation.linearise();
    for (const warning of [...warnings, ...simulation.warnings]) say(`warning: ${warning}`);
    const rows = MATRICES[matrix ?? "all"](model);
    [text, numbers] = [format === "json" ? asJson(simulation, model) : asText(rows), rows.flat()];
  } catch (error) {
    say(`${/** @type {Error} */ (error).message}\nSee furiko linearise --help.`);
    return 2;
  } finally {
    simulation?.dispose();
  }
  if (!numbers.every(Number.isFinite)) {
    say("No gains balance this rig. --matrix a and --matrix b still give its model.");
    return 1;
  }
  await write(stdout, text);
  return 0;
}
