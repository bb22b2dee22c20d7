// The flags of `furiko run`: its own three, and one for each option of the engine's schema.
import { OPTIONS, parseValue } from "furiko/engine";
import { DEFAULT_INTERVAL } from "furiko/export";
import { flagsHelp, wrapped } from "./flags.js";

/** @import { Engine, Rig } from "furiko/engine" */

/** @typedef {{ spot: number[], time: number }} Errand */

/** Eleven days at most. At the smallest step, the steps can still be counted exactly. */
const SECONDS = { kind: "number", unit: "s", min: 0, max: 1e6 };
const POINT = { kind: "numbers", items: [{ unit: "m" }, { unit: "m" }] };

/**
 * @param {string} text
 * @param {{ rig: Rig, name: string, warn: (warning: string) => void }} context
 * @returns {Errand}
 */
function readErrand(text, { rig, name, warn }) {
  const [, place, time = "0"] = text.match(/^(.*?)(?:[@＠](.*))?$/s) ?? [];
  const joint = rig.positions.find((position) => position.name === rig.placed);
  if (!joint && !rig.roams)
    throw new Error(`${name} needs a cart or an arm, and ${rig.name} has none.`);
  const format = joint ? { kind: "number", unit: joint.unit } : POINT;
  return {
    spot: /** @type {number[]} */ ([parseValue(place, { ...format, name }, warn)].flat()),
    time: /** @type {number} */ (parseValue(time, { ...SECONDS, name: `${name}'s time` })),
  };
}

export const FLAGS = {
  duration: { ...SECONDS, default: 10, description: "Of the run" },
  interval: {
    ...SECONDS,
    default: DEFAULT_INTERVAL,
    description: "Between rows, rounded to whole steps; 0 gives every step",
  },
  goTo: {
    kind: "spot",
    readEach: readErrand,
    description:
      "Sends a cart or an arm to x, or the two-wheeler to x,y. Add @seconds for later. It may be repeated",
  },
  ...OPTIONS,
};

/** @param {Engine} engine */
export async function helpText(engine) {
  /** @type {(label: string, words: string[]) => string} */
  const row = (label, words) => wrapped(`    ${label}`, 17, words.join(", "));
  const catalogue = await Promise.all(engine.rigNames.map((name) => engine.loadRig(name)));
  const rigs = catalogue.flatMap((rig) => [
    `  ${rig.name}`,
    row("controllers", rig.controllers),
    row(
      "state",
      [...rig.positions, ...rig.rates].map(({ name }) => name),
    ),
    row("parameters", Object.keys(rig.parameters)),
  ]);
  return `Usage: furiko run [flags]

Simulates a rig and streams CSV to standard output. --rig takes a name from below, or the path of
a rig file, which furiko import makes from a URDF, xacro, SDF or MJCF model.

${flagsHelp(FLAGS)}

A NUMBER is in SI units unless it names its own, as in 20ms or 180deg. NUMBERS are written as
3.1,3.2,0,0 and PAIRS as length1=0.4,length2=15cm. A flag for PAIRS may be repeated.

Integrators:
  ${engine.integrators.join(", ")}

Rigs, the default first:
${rigs.join("\n")}

Example:
  furiko run --rig double-pendulum --duration 60 > chaos.csv

Exit status: 0 done, 1 the run blew up or its output failed, 2 a bad flag or value.
`;
}
