// Runs MuJoCo's compiler, which settles defaults, units, frames and the masses of shapes.
import { describe, everyTag, writeXml } from "../xml.js";
import { attachedName } from "./prepare.js";

/** @import { MainModule, MjModel } from "@mujoco/mujoco" */
/** @import { FoundFile } from "../files.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */
/** @import { MeshAsset, Sources } from "./prepare.js" */

/**
 * A compiled model, copied out of MuJoCo's memory. Its arrays keep mjModel's names.
 * @typedef {Record<string, any>} Model
 */

const COPIED =
  /^(n(body|jnt|geom|eq|actuator|ames)|qpos.*|mesh_((vert|face)(adr|num)?|pos|quat)|mat_rgba|(name|body|jnt|dof|geom|eq|actuator)_.*)$/;

/** Large enough to keep a volume under the scale of a mesh in millimetres. */
export const STAND_IN_EDGE = 10;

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

async function takeMujoco() {
  const kept = spare;
  spare = undefined;
  try {
    return kept ?? (await (await import("@mujoco/mujoco")).default({ print() {}, printErr() {} }));
  } catch (error) {
    throw new Error(`MuJoCo, which reads MJCF, did not load: ${error}`, { cause: error });
  }
}

/** @param {MjModel} compiled */
function copyOut(compiled) {
  /** @type {Model} */
  const model = {};
  for (const key of Object.getOwnPropertyNames(Object.getPrototypeOf(compiled))) {
    if (!COPIED.test(key)) continue;
    const value = /** @type {any} */ (compiled)[key];
    if (/^mesh_(vert|face)$/.test(key)) model[key] = value.slice();
    else model[key] = typeof value === "number" ? value : Array.from(value);
  }
  const { gravity, density, viscosity, disableflags, disableactuator } = compiled.opt;
  return {
    ...model,
    gravity: Array.from(gravity),
    density,
    viscosity,
    disableflags,
    disableactuator,
  };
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
    .replace(/mesh(\d+)\.(stl|obj|msh)/g, (name, index) => meshes[index]?.reference ?? name);
  const line = Number(/line (\d+)/.exec(rest.join())?.[1]);
  const tag = models.length === 1 ? everyTag(models[0])[line - 1] : undefined;
  const place = tag ? describe(tag) : rest.join(" ").replace(/, line \d+/, "") || "the model";
  return new Refusal(`MuJoCo refuses ${place}: ${cause.replace(/\.$/, "")}.`, tag, error);
}

/**
 * @param {Sources} sources
 * @param {(mesh: MeshAsset) => FoundFile | number} contentOf A mesh's file, or the edge of a
 *   tetrahedron to stand in for it.
 * @returns {Promise<Model>}
 */
export async function compile(sources, contentOf) {
  /** @type {Map<string, Uint8Array>} */
  const buffers = new Map();
  sources.meshes.forEach((mesh, index) => {
    const content = contentOf(mesh);
    const { attributes } = mesh.tag;
    Object.assign(attributes, { file: undefined, vertex: undefined, content_type: undefined });
    if (typeof content === "number") {
      attributes.vertex = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]
        .map((value) => value * content)
        .join(" ");
      return;
    }
    const format = /\.(stl|obj|msh)$/i.exec(content.path)?.[1].toLowerCase();
    attributes.file = `mesh${index}.${format}`;
    buffers.set(attributes.file, content.bytes);
  });
  const [main, ...attached] = sources.models.map(writeXml);
  attached.forEach((text, i) => buffers.set(attachedName(i + 1), new TextEncoder().encode(text)));

  const mujoco = await takeMujoco();
  try {
    const vfs = new mujoco.MjVFS();
    for (const [name, bytes] of buffers) vfs.addBuffer(name, bytes);
    const compiled = mujoco.MjModel.from_xml_string(main, vfs);
    const model = copyOut(compiled);
    compiled.delete();
    vfs.delete();
    spare = mujoco;
    return model;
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
 * Compiles without meshes, which is quick, and switches off each limit whose range is empty.
 * @type {(sources: Sources, notes: Notes, mendsLeft?: number) => Promise<Model>}
 */
export async function compileOutline(sources, notes, mendsLeft = 32) {
  try {
    return await compile(sources, () => STAND_IN_EDGE);
  } catch (error) {
    if (!(error instanceof Refusal && error.tag && mendsLeft)) throw error;
    const limited = [...EMPTY_RANGES].find(([words]) => words.test(error.message))?.[1];
    if (!limited) throw error;
    error.tag.attributes[limited] = "false";
    notes.add("Limits whose range is empty or reversed are switched off", describe(error.tag));
    return compileOutline(sources, notes, mendsLeft - 1);
  }
}
