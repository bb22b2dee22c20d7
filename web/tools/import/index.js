// `furiko/import`: a URDF, xacro, SDF or MJCF model to a rig file, at authoring time.
import { loadEngine } from "furiko/engine";
import { checkNumber, checkRecord, refusal } from "../../engine/checks.js";
import { checkRigFile, jointsOf, RIG_LIMITS } from "../../engine/rig-file.js";
import { checkModel } from "./check/index.js";
import { ModelFiles } from "./files.js";
import { mendInertias } from "./inertia.js";
import { checkCount } from "./limits.js";
import { packMeshes } from "./meshes/simplify.js";
import { MeshStore } from "./meshes/store.js";
import { readMjcf } from "./mjcf/read.js";
import { listed, Notes, quote } from "./notes.js";
import { fileStem } from "./paths.js";
import { Progress } from "./progress.js";
import { badXacro, NAME_THE_MOTORS, unclearMotor } from "./refusals.js";
import { followConfig } from "./sdf/model.js";
import { readSdf } from "./sdf/read.js";
import { addStandIns, dropClutter } from "./shapes.js";
import { SpeedLimits } from "./speeds.js";
import { tidy } from "./tidy.js";
import { readUrdf } from "./urdf/read.js";
import { Arguments } from "./xacro/arguments.js";
import { isXacro } from "./xacro/syntax.js";
import { childNamed, describe } from "./xml.js";

export { findModels } from "./find-models.js";
export { IMPORT_LIMITS } from "./limits.js";
export { NOTE_KINDS } from "./notes.js";
export { decodeModelText } from "./text.js";

/** @import { Reading } from "./types.js" */
/** @typedef {import("../../engine/rig-file.js").RigFile} RigFile */
/** @typedef {import("./files.js").FileContent} FileContent */
/** @typedef {import("./files.js").FileSource} FileSource */
/** @typedef {import("./progress.js").ImportProgress} ImportProgress */

/**
 * @typedef {object} ImportOptions
 * @property {Record<string, number>} [motors] Each driven joint's limit, in N or N·m. It replaces
 *   all the motors of the model, so `{}` leaves none.
 * @property {Record<string, string | number | boolean>} [args] A xacro's arguments.
 * @property {(name: string, value: string) => void} [onArgument] Called for each argument of a xacro,
 *   with the value in force.
 * @property {string} [model] Which of an SDF world's models to read.
 * @property {boolean} [skipMissingMeshes] Goes without a missing mesh that is only drawn.
 * @property {(progress: ImportProgress) => void} [onProgress] Called before each mesh, and at the
 *   end. An error that it throws ends the import.
 */

/** By the root element. */
const READERS = new Map([
  ["robot", readUrdf],
  ["sdf", readSdf],
  ["gazebo", readSdf],
  ["mujoco", readMjcf],
]);

/**
 * @param {Reading} reading
 * @param {ImportOptions["motors"]} given
 * @param {Notes} notes
 */
function chooseMotors({ bodies, readMotors }, given, notes) {
  const joints = jointsOf({ bodies }).map(({ name }) => name);
  const motors = given
    ? Object.entries(checkRecord("motors", given, joints)).map(([joint, limit]) => ({
        joint,
        limit: checkNumber(`The limit of the motor on ${quote(joint)}`, limit, {
          min: 1e-9,
          max: 1e9,
        }),
      }))
    : readMotors();
  if (motors.length > RIG_LIMITS.motors) {
    const driven = listed(motors.map(({ joint }) => quote(joint)));
    throw unclearMotor(`A rig has at most ${RIG_LIMITS.motors} motors, and there are ${driven}`);
  }
  if (given) notes.add("no-motor", "The motors were given on import, in place of any in the model");
  else if (motors.length === 0) {
    const sentence = `The model has no motor, so the rig only swings. ${NAME_THE_MOTORS}`;
    for (const joint of joints) notes.add("no-motor", `${sentence}. The joints`, quote(joint));
  }
  return motors;
}

/** @param {ImportOptions} options */
function checkOptions(options) {
  const names = ["motors", "args", "model", "skipMissingMeshes", "onArgument", "onProgress"];
  checkRecord("options", options, names);
  const { motors, args = {}, model, onArgument, onProgress } = options;
  for (const [name, listener] of Object.entries({ onArgument, onProgress })) {
    if (listener !== undefined && typeof listener !== "function")
      throw refusal(name, listener, "a function");
  }
  if (motors !== undefined && !(motors && typeof motors === "object")) {
    throw refusal("motors", motors, "limits by joint");
  }
  if (model !== undefined && typeof model !== "string") throw refusal("model", model, "a name");
  if (typeof args !== "object" || !args || Symbol.iterator in args) {
    throw refusal("args", args, "an object of values by name");
  }
  for (const [name, value] of Object.entries(args)) {
    if (/^(string|number|boolean)$/.test(typeof value)) continue;
    throw refusal(`The argument ${quote(name)}`, value, "text, a number, true or false");
  }
}

/**
 * The model's root element, with any xacro expanded.
 * @param {string} entry
 * @param {Arguments} args
 * @param {import("./types.js").Context} context
 */
async function readRoot(entry, args, context) {
  let root = followConfig(context.files.model(entry), context.files);
  if (isXacro(root)) {
    root = (await import("./xacro/expand.js")).expandXacro(root, args, context);
    if (root.name === "robot" && !childNamed(root, "link")) {
      throw badXacro(describe(root), "it makes no link. Import the file that uses its macros");
    }
  }
  args.report(context.notes);
  return root;
}

/**
 * Reads a model into a rig file, or throws an error that names what is in the way.
 * @param {string} entry The model's path among `files`.
 * @param {Record<string, FileContent> | FileSource} files The model and what it refers to, by path.
 * @param {ImportOptions} [options]
 * @returns {Promise<RigFile>}
 */
export async function importRig(entry, files, options = {}) {
  if (typeof entry !== "string") throw refusal("entry", entry, "the model's path among the files");
  if (typeof files !== "object" || !files) throw refusal("files", files, "bytes by path");
  checkOptions(options);
  const { motors, model, skipMissingMeshes = false, onProgress } = options;

  const notes = new Notes();
  const [store, progress] = [new MeshStore(), new Progress(onProgress)];
  const context = {
    notes,
    speeds: new SpeedLimits(),
    store,
    progress,
    files: new ModelFiles(files, notes),
    model,
    skipMissingMeshes,
    replacesMotors: motors !== undefined,
  };
  const args = new Arguments(options.args ?? {}, options.onArgument);
  const root = await readRoot(entry, args, context);
  const read = READERS.get(root.name);
  if (!read) {
    const remedy =
      root.name === "mujocoinclude"
        ? "Import the model that includes it"
        : "Export it as one of those";
    throw new Error(
      `${describe(root)} starts no URDF (<robot>), SDF (<sdf>) or MJCF (<mujoco>). ${remedy}.`,
    );
  }
  if (model !== undefined && read !== readSdf) {
    throw new Error(`${describe(root)} is not SDF, so it has no model ${quote(model)} to choose.`);
  }

  await progress.report("reading", 0);
  const reading = await read(root, context);
  checkModel(reading, context);
  const { gravity, shapes, bodies } = reading;
  const title = reading.name?.replace(/\s+/g, " ").trim() || fileStem(entry) || "rig";
  const name = title.slice(0, 200);
  /** @type {RigFile} */
  const draft = { version: 1, name, notes: [], gravity, shapes, bodies, motors: [] };
  mendInertias(bodies, notes);
  const size = dropClutter(draft, context);
  checkCount("shapes", [draft, ...bodies].flatMap((part) => part.shapes).length);
  draft.motors = chooseMotors(reading, motors, notes);
  context.speeds.report(jointsOf(draft), draft.motors, notes);
  await packMeshes(draft, size, context);
  if (draft.motors.some(({ type }) => type)) draft.version = 3;
  addStandIns(draft, size, notes);
  const rig = checkRigFile(tidy(draft));
  // Only the mechanics can tell of a joint that moves no mass.
  const engine = await loadEngine({ builtIn: false });
  await engine.loadRig(rig).catch((error) => Promise.reject(args.withHint(error)));
  await progress.report("finished", 1);
  return { ...rig, notes: notes.sentences };
}
