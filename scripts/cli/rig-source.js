// The rig that `--rig` names: one of the catalogue, or a rig file.
import fs from "node:fs";
import { decodeText, parseJson } from "furiko/text";

/** @import { Engine } from "furiko/engine" */

/** Bytes. The largest rig file that the engine takes is under a megabyte. */
const LARGEST_FILE = 8e6;

/** @param {string} path */
function readRigFile(path) {
  if (fs.statSync(path).size > LARGEST_FILE) {
    throw new Error(`it is over ${LARGEST_FILE / 1e6} MB, which no rig file is.`);
  }
  const text = decodeText(fs.readFileSync(path));
  if (/^\s*</.test(text)) {
    throw new Error(`it is a model, not a rig file. Run: furiko import "${path}" -o rig.json`);
  }
  return parseJson(text);
}

/**
 * @param {Engine} engine
 * @param {string} [text] As typed.
 */
export async function loadNamedRig(engine, text = engine.rigNames[0]) {
  const name = engine.rigNames.find((name) => name === text.toLowerCase());
  if (name) return engine.loadRig(name);
  if (!fs.existsSync(text) || fs.statSync(text).isDirectory()) {
    throw new Error(
      `--rig must be one of ${engine.rigNames.join(", ")}, or a rig file's path, ` +
        `not ${JSON.stringify(text)}.`,
    );
  }
  try {
    const file = readRigFile(text);
    if (typeof file !== "object") throw new Error("it does not hold a JSON object.");
    return await engine.loadRig(file);
  } catch (cause) {
    throw new Error(`${text}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}
