// MJCF to a rig's bodies, with MuJoCo's own zeros and signs.
import { ORIGIN, moved } from "../../../engine/geometry.js";
import { fileName } from "../files.js";
import { inBodyFrame } from "../inertia.js";
import { checkCount } from "../limits.js";
import { listed, quote } from "../notes.js";
import { missingMesh } from "../refusals.js";
import { describe } from "../xml.js";
import { compile, compileOutline, STAND_IN_EDGE } from "./compile.js";
import { forMujoco } from "./meshes.js";
import { indices, isEnabled, JOINT, namesOf, row, unused } from "./model.js";
import { addedByActuators, readMotors } from "./motors.js";
import { noteOmissions, refuseStructure } from "./omissions.js";
import { NEXT_TO_NOTHING, prepare } from "./prepare.js";
import { readShapes } from "./shapes.js";

/** @import { RigBody, RigJoint, RigShape } from "../../../engine/rig-file.js" */
/** @import { FoundFile } from "../files.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Context, Reading } from "../types.js" */
/** @import { Tag } from "../xml.js" */
/** @import { Model } from "./compile.js" */
/** @import { Names } from "./omissions.js" */
/** @import { MeshAsset, Sources } from "./prepare.js" */

/** @param {number} value */
const orNothing = (value) => (value > 2 * NEXT_TO_NOTHING ? value : 0);

/**
 * With hinges and slides alone, a joint's index is also that of its position and its rate.
 * @type {(model: Model, index: number, name: string, notes: Notes) => RigJoint}
 */
function readJoint(model, index, name, notes) {
  /** @type {(flag: "limit" | "damper" | "spring" | "frictionloss", value: number) => number} */
  function unlessOff(flag, value) {
    if (!value || isEnabled(model, flag)) return value;
    notes.add("What the model's flags turn off is left out", `the ${flag} of ${quote(name)}`);
    return 0;
  }
  const stiffness = unlessOff("spring", model.jnt_stiffness[index]);
  return {
    name,
    type: model.jnt_type[index] === JOINT.slide ? "slide" : "hinge",
    axis: row(model.jnt_axis, index, 3),
    position: row(model.jnt_pos, index, 3),
    range: unlessOff("limit", model.jnt_limited[index]) ? row(model.jnt_range, index, 2) : null,
    damping: unlessOff(
      "damper",
      model.dof_damping[index] + addedByActuators(model, index, "damping"),
    ),
    friction: unlessOff("frictionloss", model.dof_frictionloss[index]),
    armature: model.dof_armature[index] + addedByActuators(model, index, "armature"),
    stiffness,
    springRest: stiffness && model.qpos_spring[index],
  };
}

/**
 * A body with several joints becomes a chain, whose last body has the name and the mass.
 * @type {(model: Model, body: number, names: Names, shapes: RigShape[], notes: Notes) => RigBody[]}
 */
function readBody(model, body, { bodies, joints }, shapes, notes) {
  const own = indices(model.body_jntnum[body]).map((offset) => model.body_jntadr[body] + offset);
  if (own.length > 1)
    notes.add("Bodies with several joints became chains of massless bodies", quote(bodies[body]));
  let parent = model.body_parentid[body] ? bodies[model.body_parentid[body]] : null;
  let frame = { position: row(model.body_pos, body, 3), quaternion: row(model.body_quat, body, 4) };
  const chain = (own.length ? own : [-1]).map((index, i) => {
    const joint = index < 0 ? null : readJoint(model, index, joints[index], notes);
    const name =
      i < own.length - 1 ? unused(`${bodies[body]}/${joints[index]}`, bodies) : bodies[body];
    // The model's pose is the one at `ref`, and the rig file's the one at zero.
    const pose = joint ? moved(frame, joint, -model.qpos0[index]) : frame;
    /** @type {RigBody} */
    const link = {
      name,
      parent,
      ...pose,
      joint,
      mass: 0,
      centre: [0, 0, 0],
      inertia: [0, 0, 0, 0, 0, 0],
      shapes: [],
    };
    [parent, frame] = [name, ORIGIN];
    return link;
  });
  const moments = row(model.body_inertia, body, 3).map(orNothing);
  const mass = orNothing(model.body_mass[body]);
  Object.assign(chain[chain.length - 1], {
    mass,
    centre: mass ? row(model.body_ipos, body, 3) : [0, 0, 0],
    inertia: inBodyFrame([...moments, 0, 0, 0], row(model.body_iquat, body, 4)),
    shapes,
  });
  return chain;
}

/**
 * Compiles with the real meshes. One that cannot be had may be done without, if no mass of a moving
 * body depends on it.
 * @type {(sources: Sources, context: Context) => Promise<{ model: Model, absent: string[] }>}
 */
async function compileWithMeshes(sources, context) {
  const { files, notes, progress, skipMissingMeshes } = context;
  /** @type {Map<MeshAsset, FoundFile | undefined>} */
  const found = new Map();
  for (const mesh of sources.meshes) {
    const { reference, folders, tag } = mesh;
    // MuJoCo's compiler takes the other half of this stage.
    await progress.report("reading", found.size / sources.meshes.length / 2, fileName(reference));
    const file = files.mesh(reference, folders);
    if (!file && !skipMissingMeshes) throw missingMesh(reference, describe(tag));
    if (!file) notes.add("Missing meshes are not drawn", quote(reference));
    found.set(mesh, file && (await forMujoco(file, reference, context)));
  }
  await progress.report("reading", 0.5);
  const absent = sources.meshes.filter((mesh) => !found.get(mesh));
  const model = await compile(sources, (mesh) => found.get(mesh) ?? STAND_IN_EDGE);
  if (absent.length) {
    const other = await compile(sources, (mesh) => found.get(mesh) ?? 2 * STAND_IN_EDGE);
    const masses = (/** @type {Model} */ from, /** @type {number} */ body) =>
      `${[from.body_mass[body], row(from.body_inertia, body, 3)]}`;
    if (
      indices(model.nbody).some(
        (body) => model.body_weldid[body] && masses(model, body) !== masses(other, body),
      )
    ) {
      throw new Error(
        `A body takes its mass from a mesh among ${listed(absent.map(({ reference }) => quote(reference)))}. ` +
          "That mesh is missing or cannot be read. Put a sound one beside the model, or give the body an <inertial>.",
      );
    }
  }
  return { model, absent: absent.map(({ tag }) => tag.attributes.name ?? "") };
}

/**
 * @param {Tag} root
 * @param {Context} context
 * @returns {Promise<Reading>}
 */
export async function readMjcf(root, context) {
  const { notes } = context;
  const sources = prepare(root, context);
  const outline = await compileOutline(sources, notes);
  checkCount("bodies", outline.nbody - 1);
  const names = {
    bodies: namesOf(outline, "body", (body) => `body${body}`),
    joints: namesOf(outline, "jnt", (joint) => `joint${joint + 1}`),
  };
  refuseStructure(outline, names);

  const { model, absent } = sources.meshes.length
    ? await compileWithMeshes(sources, context)
    : { model: outline, absent: [] };
  noteOmissions(model, names, notes);
  const [shapes, ...drawn] = readShapes(model, absent, context);
  return {
    name: root.attributes.model,
    gravity: isEnabled(model, "gravity") ? model.gravity : [0, 0, 0],
    shapes,
    bodies: drawn.flatMap((own, i) => readBody(model, i + 1, names, own, notes)),
    readMotors: () => readMotors(model, names.joints, notes),
  };
}
