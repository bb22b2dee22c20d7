// `furiko import`: a URDF or MJCF model to a rig file.
import fs from "node:fs";
import { parseArgs } from "node:util";
import { parseNumber } from "furiko/engine";
import { importRig } from "furiko/import";
import { filesAround, withSlashes } from "./model-folder.js";
import { RIG_FILE, openOutput } from "./output-file.js";
import { UsageError } from "./usage-error.js";

/** @import { RigFile } from "furiko/import" */

/** @param {string} message */
const say = (message) => console.error(`furiko import: ${message}`);

/** A joint's name may hold "=", so the last one parts it from the limit. @param {string[]} texts */
function readMotors(texts) {
  const motors = new Map();
  for (const text of texts) {
    const [, joint, limit] = /^(.+)=(.*?)(?:\s*N(?:[ ·.*-]?m)?)?$/i.exec(text.trim()) ?? [];
    if (!joint) throw new UsageError(`--motor is "${text}"; write it as in --motor elbow=1.5.`);
    if (motors.has(joint.trim())) throw new UsageError(`--motor names "${joint}" twice.`);
    try {
      motors.set(
        joint.trim(),
        parseNumber(limit, { name: `--motor ${joint}`, min: 1e-9, max: 1e9 }),
      );
    } catch (error) {
      throw new UsageError(/** @type {Error} */ (error).message, { cause: error });
    }
  }
  return Object.fromEntries(motors);
}

/** Indented, with each list of numbers on one line. @param {RigFile} rig */
const toText = (rig) =>
  `${JSON.stringify(rig, null, 2).replace(/\[\n[-+\d.e,\s]+\]/g, (list) => `[${JSON.parse(list).join(", ")}]`)}\n`;

/** @param {string[]} args What follows `furiko import`. */
export async function importModel(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      output: { type: "string", short: "o" },
      motor: { type: "string", multiple: true },
      "no-motors": { type: "boolean" },
      "skip-missing-meshes": { type: "boolean" },
    },
  });
  const [model] = positionals;
  const { output = "-", motor } = values;
  if (positionals.length !== 1 || !model || !output) {
    throw new UsageError("import takes one model, as in: furiko import robot.urdf -o rig.json");
  }
  if (motor && values["no-motors"]) throw new UsageError("Give --motor or --no-motors, not both.");
  const motors = motor || values["no-motors"] ? readMotors(motor ?? []) : undefined;
  if (!fs.existsSync(model)) throw new Error(`There is no file ${model}.`);
  if (!fs.statSync(model).isFile())
    throw new Error(`${model} is not a file. Name the model's URDF or MJCF file.`);

  const destination = openOutput(output, RIG_FILE);
  const real = fs.realpathSync(model);
  const rig = await importRig(withSlashes(real), filesAround(real), {
    motors,
    skipMissingMeshes: values["skip-missing-meshes"],
  });
  for (const note of rig.notes) say(`note: ${note}`);
  await destination.write(toText(rig));
  if (output === "-") return;
  const joints = rig.bodies.flatMap(({ joint }) => {
    const limit = rig.motors.find((one) => one.joint === joint?.name)?.limit;
    const drive = limit ? `, motor of ${limit} ${joint?.type === "slide" ? "N" : "N·m"}` : "";
    return joint ? `${joint.name} (${joint.type}${drive})` : [];
  });
  say(`wrote ${output}, with the joints ${joints.join(", ")}`);
}
