// The way into cpp/fit, whose module loads at the first call.
import { loadEngine } from "furiko/engine";
import { instantiate } from "../../engine/instantiate.js";
import { mechanismAsWritten } from "../../engine/tree-rig.js";

/** @import { RigFile, WrittenRigFile } from "../../engine/rig-file.js" */
/** @import { Samples } from "./samples.js" */

/**
 * Checks a rig file just as a tag does.
 * @param {WrittenRigFile} rigFile
 * @returns {Promise<{ rig: RigFile, links: readonly string[] }>}
 */
export async function checkedRig(rigFile) {
  const { file, links, name } = await (await loadEngine({ builtIn: false })).loadRig(rigFile);
  if (!file) throw new Error(`${name} is built in, and only a rig file can be fitted.`);
  return { rig: file, links };
}

/**
 * Each session has an instance of its own, so that the memory of a long log goes with it.
 * @param {{ rig: RigFile, links: readonly string[] }} checked
 * @param {Samples[]} logs
 * @param {{ positions: number[], inputs: number[] }} units
 * @returns {Promise<any>} See cpp/bindings/fit.cpp.
 */
export async function openSession({ rig, links }, logs, units) {
  const { default: createModule, bytes } = await import("#wasm/fit");
  const { Session } = await instantiate(createModule, bytes);
  return new Session(mechanismAsWritten(rig, links), logs, units);
}
