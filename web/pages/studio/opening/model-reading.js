// Finds the models among a user's files, and imports one. It runs in the worker, and reads only the
// files that it needs.
import { InputError } from "furiko/camera";
import { IMPORT_LIMITS, findModels, importRig } from "furiko/import";
import { decodeText, parseJson } from "furiko/text";
import { effortIn, readNote } from "../model/import-notes.js";

/** @import { RigFile } from "furiko/import" */
/** @import { Motor } from "../model/motors.js" */

/**
 * @template F
 * @typedef {{ files: { path: string, file: F }[], path: string, args: Record<string, string>,
 *   model?: string }} Request
 */

/**
 * @typedef {object} Reading
 * @property {RigFile} file
 * @property {Motor[]} motors Those that lack a strength.
 * @property {string[]} used The paths that were read.
 * @property {Record<string, string>} argsInForce
 */

/** @typedef {{ argument: string, choices: string[] } | { models: string[] }
 *   | { failedWith: Record<string, string>, cause: string }} Lack What only the user can say. */

/** The importer's codes that have words of their own. */
const CAUSES = ["free-joint", "compound-joint", "closed-loop", "xacro", "joint-count"];

/**
 * The files as the importer takes them.
 * @template {{ size: number }} F
 * @param {Request<F>["files"]} brought
 * @param {(file: F) => Uint8Array} read
 */
function folderOf(brought, read) {
  const byPath = new Map(brought.map(({ path, file }) => [path, file]));
  /** @type {Set<string>} */
  const used = new Set();
  /** @param {string} path */
  function get(path) {
    const file = byPath.get(path);
    if (!file) return undefined;
    used.add(path);
    if (file.size <= IMPORT_LIMITS.meshBytes) return read(file);
    const limit = IMPORT_LIMITS.meshBytes / 1e6;
    throw new InputError("model-too-large", undefined, { name: path, limit });
  }
  return { keys: () => byPath.keys(), get, used };
}

/**
 * The paths of the top files that may be meant, rig files among them.
 * @template {{ size: number }} F
 * @param {Request<F>["files"]} brought
 * @param {(file: F) => Uint8Array} read
 */
export function modelsAmong(brought, read) {
  const rigFiles = brought
    .filter(({ path, file }) => /\.json$/i.test(path) && file.size <= IMPORT_LIMITS.xmlBytes)
    .filter(({ file }) => decodeText(read(file)).includes('"bodies"'));
  return [...findModels(folderOf(brought, read)), ...rigFiles.map(({ path }) => path)].sort();
}

/**
 * Goes without meshes that are missing, and without motors that the model leaves unclear.
 * @template {{ size: number }} F
 * @param {Request<F>} request
 * @param {(file: F) => Uint8Array} read
 * @param {(progress: { done: number, total: number }) => void} [onProgress]
 * @returns {Promise<Reading | Lack>}
 */
export async function readModel({ files: brought, path, args, model }, read, onProgress) {
  const files = folderOf(brought, read);
  if (/\.json$/i.test(path))
    return { file: parseRigFile(files.get(path)), motors: [], used: [path], argsInForce: {} };

  /** @type {Map<string, string>} */
  const argsInForce = new Map();
  /** @type {(name: string, value: string) => unknown} */
  const onArgument = (name, value) => argsInForce.set(name, value);
  const options = { args, model, skipMissingMeshes: true, onProgress, onArgument };
  /** @type {string[]} */
  let unsized = [];
  let file;
  try {
    file = await importRig(path, files, options).catch((error) => {
      if (error.code !== "unclear-motor") throw error;
      unsized = error.joints;
      return importRig(path, files, { ...options, motors: {} });
    });
  } catch (error) {
    return lackIn(error, Object.fromEntries(argsInForce));
  }
  const joints = file.bodies.flatMap(({ joint }) => joint?.name ?? []);
  if (file.motors.length === 0 && joints.length === 1) unsized = joints;
  const [joint] = unsized;
  const limit = unsized.length === 1 && effortIn(file.notes, joint);
  return {
    file: {
      ...file,
      ...(limit && { motors: [{ joint, limit }] }),
      // Those notes are on the command's options, and the studio asks for a motor instead.
      notes: file.notes.filter((note) => readNote(note).kind !== "no-motor"),
    },
    motors: unsized.length === 1 && !limit ? [{ joint, by: "limit" }] : [],
    used: [...files.used],
    argsInForce: Object.fromEntries(argsInForce),
  };
}

/** Throws any error that no answer would mend. @type {(error: any, args: Record<string, string>) => Lack} */
function lackIn(error, args) {
  const { code, message, argument, choices, models, reference } = error;
  if (code === "missing-argument") return { argument, choices };
  if (code === "several-models") return { models };
  if (code === "missing-file")
    throw new InputError("model.missing-file", undefined, { name: reference });
  if (error instanceof InputError) throw error;
  // A xacro's defaults may be zeros that a launch file overrides.
  if (Object.keys(args).length > 0) return { failedWith: args, cause: message };
  throw new InputError(CAUSES.includes(code) ? `model.${code}` : "model", undefined, {
    cause: message,
  });
}

/** @param {Uint8Array} [bytes] */
function parseRigFile(bytes = new Uint8Array()) {
  try {
    return parseJson(decodeText(bytes));
  } catch (error) {
    throw new InputError("rig-file", undefined, { cause: /** @type {Error} */ (error).message });
  }
}
