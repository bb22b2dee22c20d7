// Finds the models among a user's files, and imports one. It runs in the worker, and reads only the
// files that it needs.
import { InputError } from "furiko/camera";
import { decodeText, parseJson } from "furiko/text";
import { IMPORT_LIMITS, decodeModelText, importRig } from "furiko/import";
import { zipEntries } from "./zip-entries.js";

/** @import { RigFile } from "furiko/import" */
/** @import { Motor } from "../model/motors.js" */
/** @import { Entry } from "./zip-entries.js" */

/** @typedef {{ file: RigFile, motors: Motor[] }} Reading With the motors that lack a strength. */
/** @typedef {{ done: number, total: number }} Progress */

const TEXT = /\.(urdf|xml|mjcf|xacro|sdf|json|txt)$/i;
/** Notes on how to name motors, which the studio asks for instead. */
const ABOUT_OPTIONS = /^The model has no motor|^The motors were given on import/;

/**
 * Each file, and those in each zip.
 * @template {{ size: number }} F
 * @param {{ path: string, file: F }[]} brought
 * @param {(file: F) => Uint8Array} read
 * @returns {Entry[]}
 */
export function entriesOf(brought, read) {
  const isLoose = (/** @type {string} */ path) => !path.includes("/");
  return brought.flatMap(({ path, file }) =>
    isLoose(path) && /\.zip$/i.test(path)
      ? zipEntries(read(file))
      : { paths: [path], size: file.size, read: () => read(file) },
  );
}

/** @param {string} path */
const nameOf = (path) => path.replace(/.*[/\\]/, "");

/**
 * The paths that may be meant: whole models if there are any, else whatever looks most like one, so
 * that the importer says what is wrong with it.
 * @param {Entry[]} entries
 */
export function findModels(entries) {
  const texts = entries
    .filter(({ paths: [path] }) => TEXT.test(path))
    .map(({ paths: [path], size, read }) => {
      const text = size <= IMPORT_LIMITS.xmlBytes ? decodeModelText(read()) : "";
      const markup = text
        .split("<!--")
        .map((part, i) => (i ? part.slice(part.indexOf("-->")) : part))
        .join("");
      const root = /\.json$/i.test(path)
        ? /"bodies"/.test(text) && "rig"
        : /<(\w+)/.exec(markup)?.[1];
      return { path, markup, root };
    });
  const included = texts.flatMap(({ markup }) =>
    Array.from(markup.matchAll(/<(?:include|model)\s[^<>]*file\s*=\s*["']([^"']+)/g), ([, file]) =>
      nameOf(file),
    ),
  );
  /** @type {((text: (typeof texts)[number]) => unknown)[]} */
  const ranks = [
    ({ path, root, markup }) =>
      root === "rig" ||
      /\.urdf$/i.test(path) ||
      (root === "robot" && !/\.xacro$/i.test(path) && markup.includes("<link")) ||
      (root === "mujoco" &&
        /<(body|include|attach)\b/.test(markup) &&
        !included.includes(nameOf(path))),
    ({ path, root }) =>
      ["robot", "mujoco", "sdf"].includes(`${root}`) || /\.(mjcf|xacro)$/i.test(path),
    ({ path }) =>
      /\.xml$/i.test(path) && !/(^|\/)(package|manifest)\.xml$/.test(path) && texts.length === 1,
  ];
  const found = ranks.map((rank) => texts.filter(rank)).find(({ length }) => length > 0) ?? [];
  return found.map(({ path }) => path).sort();
}

/**
 * Goes without meshes that are missing, and without motors that the model leaves unclear.
 * @param {Entry[]} entries
 * @param {string} path
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Reading>}
 */
export async function readModel(entries, path, onProgress) {
  const byPath = new Map(entries.flatMap((entry) => entry.paths.map((path) => [path, entry])));
  const files = {
    keys: () => byPath.keys(),
    /** @param {string} path */
    get(path) {
      const entry = byPath.get(path);
      if (!entry || entry.size <= IMPORT_LIMITS.meshBytes) return entry?.read();
      const limit = IMPORT_LIMITS.meshBytes / 1e6;
      throw new InputError("model-too-large", undefined, { name: nameOf(path), limit });
    },
  };
  if (/\.json$/i.test(path)) return { file: parseRigFile(files.get(path)), motors: [] };

  const options = { skipMissingMeshes: true, onProgress };
  /** @type {string[]} */
  let unsized = [];
  const file = await importRig(path, files, options)
    .catch((error) => {
      if (error.code !== "unclear-motor") throw error;
      unsized = error.joints;
      return importRig(path, files, { ...options, motors: {} });
    })
    .catch((error) => {
      if (error instanceof InputError) throw error;
      const kinds = ["free-joint", "compound-joint", "closed-loop", "xacro", "joint-count"];
      const code = kinds.includes(error.code) ? `model.${error.code}` : "model";
      throw new InputError(code, undefined, { cause: error.message });
    });
  const joints = file.bodies.flatMap(({ joint }) => joint?.name ?? []);
  if (file.motors.length === 0 && joints.length === 1) unsized = joints;
  return {
    file: { ...file, notes: file.notes.filter((note) => !ABOUT_OPTIONS.test(note)) },
    motors: unsized.length === 1 ? [{ joint: unsized[0], by: "limit" }] : [],
  };
}

/** @param {Uint8Array} [bytes] */
function parseRigFile(bytes = new Uint8Array()) {
  try {
    return parseJson(decodeText(bytes));
  } catch (error) {
    throw new InputError("rig-file", undefined, { cause: /** @type {Error} */ (error).message });
  }
}
