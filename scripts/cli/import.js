// `furiko import`: a URDF, xacro, SDF or MJCF model to a rig file.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { loadEngine, parseNumber } from "furiko/engine";
import { findModels, importRig } from "furiko/import";
import { filesAround, filesIn, withSlashes } from "./model-folder.js";
import { RIG_FILE, openOutput, rigText } from "./output-file.js";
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

/** As NAME=VALUE, or as ROS's NAME:=VALUE. @param {string[]} texts */
function readArguments(texts) {
  const args = new Map();
  for (const text of texts) {
    const [, name, value] = /^\s*([^\s=]+?)\s*:?=(.*)$/s.exec(text) ?? [];
    if (!name) throw new UsageError(`--arg is "${text}"; write it as in --arg length=0.4.`);
    if (args.has(name)) throw new UsageError(`--arg names "${name}" twice.`);
    args.set(name, value.trim());
  }
  return Object.fromEntries(args);
}

/** The file itself, or a folder's only model. @param {string} given */
function modelFile(given) {
  if (!fs.existsSync(given)) throw new Error(`There is no file ${given}.`);
  if (fs.statSync(given).isFile()) return given;
  const paths = findModels(filesIn(given)).map((file) => path.relative("", file));
  if (paths.length === 0) throw new Error(`${given} holds no URDF, xacro, SDF or MJCF model.`);
  if (paths.length > 1) {
    throw new Error(`${given} holds several models. Name one of these:\n  ${paths.join("\n  ")}`);
  }
  say(`reading ${paths[0]}`);
  return paths[0];
}

/** @param {string[]} args What follows `furiko import`. */
export async function importModel(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      output: { type: "string", short: "o" },
      arg: { type: "string", multiple: true },
      model: { type: "string" },
      path: { type: "string", multiple: true },
      motor: { type: "string", multiple: true },
      "no-motors": { type: "boolean" },
      "skip-missing-meshes": { type: "boolean" },
    },
  });
  const [model, ...rest] = positionals;
  const { output = "-", motor } = values;
  if (rest.some((word) => !word.includes(":=")) || !model || !output) {
    throw new UsageError("import takes one model, as in: furiko import robot.urdf -o rig.json");
  }
  if (motor && values["no-motors"]) throw new UsageError("Give --motor or --no-motors, not both.");
  const motors = motor || values["no-motors"] ? readMotors(motor ?? []) : undefined;
  const xacroArguments = readArguments([...(values.arg ?? []), ...rest]);
  const destination = openOutput(output, RIG_FILE);
  const real = fs.realpathSync(modelFile(model));
  const rig = await importRig(withSlashes(real), filesAround(real, values.path), {
    args: xacroArguments,
    model: values.model,
    motors,
    skipMissingMeshes: values["skip-missing-meshes"],
  });
  for (const note of rig.notes) say(`note: ${note}`);
  await destination.write(rigText(rig));
  if (output === "-") return;
  say(`wrote ${output}, with the joints ${(await describeJoints(rig)).join(", ")}`);
}

/** @param {RigFile} file */
async function describeJoints(file) {
  const { joints, motors, inputs } = await (await loadEngine({ builtIn: false })).loadRig(file);
  return joints.map(({ name, type }) => {
    const motor = motors.findIndex((one) => one.joint === name);
    const drive = motor < 0 ? "" : `, motor of ${motors[motor].limit} ${inputs[motor].unit}`;
    return `${name} (${type}${drive})`;
  });
}
