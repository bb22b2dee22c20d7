// Runs MuJoCo's compiler, which settles defaults, units, frames and the masses of shapes.
import { writeMsh } from "../meshes/msh.js";
import { describe, everyTag, writeXml } from "../xml.js";
import { attachedName } from "./prepare.js";

/** @import { MainModule, MjModel } from "@mujoco/mujoco" */
/** @import { Mesh } from "../../../engine/rig-mesh.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */
/** @import { MeshAsset, Sources } from "./prepare.js" */

/**
 * A compiled model, copied out of MuJoCo's memory. Its arrays keep mjModel's names.
 * @typedef {Record<string, any>} Model
 */

const COPIED =
  /^(n(body|jnt|geom|site|eq|actuator|ames)|paths|qpos.*|(name|body|jnt|dof|geom|site|mat|eq|actuator)_.*)$/;
const OF_MESHES = /^mesh_((vert|face)(adr|num)?|pos|quat|pathadr)$/;

/** Large enough to keep a volume under the scale of a mesh in millimetres. */
export const STAND_IN_EDGE = 10;

/**
 * A tetrahedron in place of a mesh file. Its points are the origin and one on each axis.
 * @returns {Mesh}
 */
export const standIn = (edge = STAND_IN_EDGE) => ({
  positions: Float32Array.of(0, 0, 0, edge, 0, 0, 0, edge, 0, 0, 0, edge),
  triangles: Uint32Array.of(0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3),
});

/** MuJoCo keeps the meshes that it has read by their files' names, so no name is used twice. */
let compilations = 0;
const MESH_FILE = /mesh(\d+)-\d+\.msh/;

/** The place among `Sources.meshes` of the mesh with this file, or NaN. @param {string} path */
export const assetIndexOf = (path) => Number(MESH_FILE.exec(path)?.[1]);

/** MuJoCo's error, with the tag that it points at. */
class Refusal extends Error {
  /**
   * @param {string} message
   * @param {Tag | undefined} tag
   * @param {unknown} cause
   */
  constructor(message, tag, cause) {
    super(message, { cause });
    this.tag = tag;
  }
}

/**
 * An error can leave MuJoCo's memory damaged, so an instance is kept only after a success.
 * @type {MainModule | undefined}
 */
let spare;
/** Its memory never shrinks, so it is not kept after a model with more triangles. */
const MOST_KEPT_FACES = 20_000;

async function takeMujoco() {
  const kept = spare;
  spare = undefined;
  try {
    return kept ?? (await (await import("@mujoco/mujoco")).default({ print() {}, printErr() {} }));
  } catch (error) {
    throw new Error(`MuJoCo, which reads MJCF, did not load: ${error}`, { cause: error });
  }
}

/** @type {(compiled: MjModel, options?: { withMeshes?: boolean }) => Model} */
export function copyOut(compiled, { withMeshes = false } = {}) {
  /** @type {Model} */
  const model = {};
  for (const key of Object.getOwnPropertyNames(Object.getPrototypeOf(compiled))) {
    if (!COPIED.test(key) && !(withMeshes && OF_MESHES.test(key))) continue;
    const value = /** @type {any} */ (compiled)[key];
    model[key] = typeof value === "number" ? value : Array.from(value);
  }
  const { gravity, density, viscosity, disableflags, enableflags, disableactuator } = compiled.opt;
  const options = { density, viscosity, disableflags, enableflags, disableactuator };
  return { ...model, ...options, gravity: Array.from(gravity) };
}

/**
 * MuJoCo's own words, pointed at the line of the user's file.
 * @param {unknown} error
 * @param {Sources} sources
 */
function explain(error, { models, meshes }) {
  const [first, ...rest] = String(/** @type {Error} */ (error)?.message ?? error)
    .trim()
    .split("\n");
  const cause = first
    .replace(/^((MuJoCo|Loading|XML) error: |Error: )+/i, "")
    .replace(MESH_FILE, (name, index) => meshes[index]?.reference ?? name);
  const line = Number(/line (\d+)/.exec(rest.join())?.[1]);
  const tag = models.length === 1 ? everyTag(models[0])[line - 1] : undefined;
  const place = tag ? describe(tag) : rest.join(" ").replace(/, line \d+/, "") || "the model";
  return new Refusal(`MuJoCo refuses ${place}: ${cause.replace(/\.$/, "")}.`, tag, error);
}

/**
 * @template Result
 * @param {Sources} sources
 * @param {(asset: MeshAsset) => Mesh} meshOf
 * @param {(compiled: MjModel, mujoco: MainModule) => Result} read Takes what is wanted from the
 *   compiled model, which is then freed.
 * @returns {Promise<Result>}
 */
export async function compile(sources, meshOf, read) {
  const mujoco = await takeMujoco();
  compilations += 1;
  /** @type {Map<string, Uint8Array | string>} */
  const files = new Map();
  sources.meshes.forEach((asset, index) => {
    const file = `mesh${index}-${compilations}.msh`;
    Object.assign(asset.tag.attributes, { file, content_type: undefined });
    files.set(file, writeMsh(meshOf(asset)));
  });
  const [main, ...attached] = sources.models.map(writeXml);
  attached.forEach((text, i) => files.set(attachedName(i + 1), text));

  try {
    // Emscripten's file system takes bytes at once, where MjVFS would copy them one by one.
    for (const [name, content] of files) mujoco.FS.writeFile(name, content, { canOwn: true });
    const compiled = mujoco.MjModel.from_xml_string(main);
    const result = read(compiled, mujoco);
    const isSmall = compiled.nmeshface < MOST_KEPT_FACES;
    compiled.delete();
    for (const name of files.keys()) mujoco.FS.unlink(name);
    if (isSmall) spare = mujoco;
    return result;
  } catch (error) {
    throw explain(error, sources);
  }
}

/** MuJoCo's words for a limit that is switched on and has no range, and the switch. */
const EMPTY_RANGES = new Map([
  [/range\[0\] should be smaller than range\[1\] in joint/, "limited"],
  [/invalid control range/, "ctrllimited"],
  [/invalid force range/, "forcelimited"],
]);

/**
 * Compiles with stand-ins for the mesh files, which is quick, and switches off each limit whose range is empty.
 * @type {(sources: Sources, notes: Notes, mendsLeft?: number) => Promise<Model>}
 */
export async function compileOutline(sources, notes, mendsLeft = 32) {
  try {
    return await compile(
      sources,
      () => standIn(),
      (compiled) => copyOut(compiled, { withMeshes: true }),
    );
  } catch (error) {
    if (!(error instanceof Refusal && error.tag && mendsLeft)) throw error;
    const limited = [...EMPTY_RANGES].find(([words]) => words.test(error.message))?.[1];
    if (!limited) throw error;
    error.tag.attributes[limited] = "false";
    notes.add(
      "limits",
      "Limits whose range is empty or reversed are switched off",
      describe(error.tag),
    );
    return compileOutline(sources, notes, mendsLeft - 1);
  }
}
