// dist/trees.js: all that only rigs from files need. `engine.loadRig` fetches it.
import createModule, { bytes } from "#wasm/trees";
import { CATALOGUE, deepFrozen, rolesOf } from "./catalogue.js";
import { instantiate } from "./instantiate.js";
import { checkRigFile } from "./rig-file.js";
import { decodeMesh, extremesOf } from "./rig-mesh.js";
import { jointsOf, packTree, parametersOf, unitsOf } from "./tree-rig.js";

/** @import { Blueprint } from "./catalogue.js" */

/** A price of time may be this many times the rig's own, or that share of it. */
const WIDEST_PRICE = 1e9;

/** @type {<A, B>(record: Record<string, A>, change: (value: A) => B) => Record<string, B>} */
const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

/**
 * @param {any} module
 * @param {any} written A rig file, or a copy of what `loadRig` gave.
 * @returns {Blueprint}
 */
function blueprintOf(module, written) {
  const file = checkRigFile("version" in written ? written : (written.file ?? written));
  const joints = jointsOf(file);
  const positions = joints.map((joint) => ({ name: joint.name, unit: unitsOf(joint).position }));
  const parameters = parametersOf(file);
  const defaults = mapValues(parameters, (entry) => entry.default);
  const meshes = Object.freeze(mapValues(file.meshes ?? {}, decodeMesh));
  const extremes = mapValues(meshes, extremesOf);
  const roles = rolesOf(module.describeTree(packTree(file, extremes, defaults)), positions);
  const decade = Math.round(Math.log10(roles.timeWeight ?? 1));
  const price = (/** @type {number} */ share) => Number(`1e${decade + Math.log10(share)}`);
  const rig = {
    name: file.name,
    controllers: file.motors.length > 0 ? ["optimal", "none", "manual"] : ["none"],
    positions,
    rates: positions.map(({ name, unit }) => ({ name: `${name}.rate`, unit: `${unit}/s` })),
    inputs: file.motors.map(({ joint: name }) => ({
      name: `${name}.input`,
      unit: unitsOf(joints[positions.findIndex((position) => position.name === name)]).force,
    })),
    joints: joints.map(({ name, type, range }) => ({ name, type, range })),
    motors: file.motors,
    ...roles,
    ranges: { timeWeight: { min: price(1 / WIDEST_PRICE), max: price(WIDEST_PRICE) } },
    parameters,
    file,
  };
  return {
    // Typed arrays cannot be frozen.
    rig: Object.freeze({ ...deepFrozen(rig), meshes }),
    index: 0,
    Simulation: module.Simulation,
    Poser: module.Poser,
    pack: (values) => packTree(file, extremes, values, roles.links),
  };
}

/** @returns {Promise<import("./library.js").Family>} */
export async function start() {
  const module = /** @type {any} */ (await instantiate(createModule, bytes));
  const files = new Map();
  for (const { name } of CATALOGUE.filter((entry) => entry.module === "trees")) {
    files.set(
      name,
      (await import(`../../rigs/${name}/${name}.json`, { with: { type: "json" } })).default,
    );
  }
  return {
    blueprintOf: (source) => blueprintOf(module, files.get(source) ?? source),
    get memoryBytes() {
      return module.HEAPU8.length;
    },
  };
}
