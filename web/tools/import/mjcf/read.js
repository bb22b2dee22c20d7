// MJCF to a rig's bodies, with MuJoCo's own zeros and signs.
import { ORIGIN, moved } from "../../../engine/geometry.js";
import { jointsOf } from "../../../engine/rig-file.js";
import { inBodyFrame } from "../inertia.js";
import { checkCount } from "../limits.js";
import { brief, quote } from "../notes.js";
import { measureActuators } from "./actuators.js";
import { compile, compileOutline, copyOut, standIn } from "./compile.js";
import { loadMeshes, meshDrawer, weighedAssets } from "./meshes.js";
import { indices, isEnabled, JOINT, namesOf, poseOf, row, unused } from "./model.js";
import { addedByActuators, addDragAndSprings, readMotors } from "./motors.js";
import { noteOmissions, refuseStructure } from "./omissions.js";
import { NEXT_TO_NOTHING, prepare, switchOffCollisions } from "./prepare.js";
import { readShapes } from "./shapes.js";

/** @import { RigBody, RigJoint, RigShape } from "../../../engine/rig-file.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Context, Reading } from "../types.js" */
/** @import { Tag } from "../xml.js" */
/** @import { Model } from "./compile.js" */
/** @import { Names } from "./omissions.js" */

/** Of a joint's travel. MuJoCo's soft stops give way by about as much as so small a margin. */
const SLIGHT_MARGIN = 0.01;

/** @param {number} value */
const orNothing = (value) => (value > 2 * NEXT_TO_NOTHING ? value : 0);

/**
 * MuJoCo's stops begin to push at `margin` before the ends of the range.
 * @type {(model: Model, index: number, name: string, notes: Notes) => number[]}
 */
function readRange(model, index, name, notes) {
  const [[low, high], margin] = [row(model.jnt_range, index, 2), model.jnt_margin[index]];
  if (!margin) return [low, high];
  const item = `${quote(name)} (${brief(margin)})`;
  if (Math.abs(margin) < SLIGHT_MARGIN * (high - low) || 2 * margin >= high - low) {
    notes.add(
      "limits",
      "Margins under 1 % of a joint's travel, or over half of it, are left out",
      item,
    );
    return [low, high];
  }
  notes.add("limits", "End stops lie where a joint's margin begins", item);
  return [low + margin, high - margin];
}

/**
 * With hinges and slides alone, a joint's index is also that of its position and its rate.
 * @type {(model: Model, index: number, name: string, notes: Notes) => RigJoint}
 */
function readJoint(model, index, name, notes) {
  /** @type {(flag: "limit" | "damper" | "spring" | "frictionloss", value: number) => number} */
  function unlessOff(flag, value) {
    if (!value || isEnabled(model, flag)) return value;
    notes.add(
      "left-out",
      "What the model's flags turn off is left out",
      `the ${flag} of ${quote(name)}`,
    );
    return 0;
  }
  const stiffness = unlessOff("spring", model.jnt_stiffness[index]);
  return {
    name,
    type: model.jnt_type[index] === JOINT.slide ? "slide" : "hinge",
    axis: row(model.jnt_axis, index, 3),
    position: row(model.jnt_pos, index, 3),
    range: unlessOff("limit", model.jnt_limited[index])
      ? readRange(model, index, name, notes)
      : null,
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
    notes.add(
      "reading",
      "Bodies with several joints became chains of massless bodies",
      quote(bodies[body]),
    );
  let parent = model.body_parentid[body] ? bodies[model.body_parentid[body]] : null;
  let frame = poseOf(model, "body", body);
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
  checkCount("actuators", outline.nactuator);
  noteOmissions(outline, names, notes);

  const meshes = await loadMeshes(sources, context);
  const weighed = await weighedAssets(sources, outline, meshes);
  switchOffCollisions(sources);
  const { model, actuators } = await compile(
    sources,
    (asset) => (weighed.includes(asset) && meshes.get(asset)) || standIn(),
    (compiled, mujoco) => {
      const model = copyOut(compiled);
      return { model, actuators: measureActuators(model, compiled, mujoco) };
    },
  );

  const looks = {
    drawMesh: meshDrawer(outline, meshes, context.store),
    textured: sources.textured,
  };
  const [shapes, ...drawn] = readShapes(model, looks, context);
  const bodies = drawn.flatMap((own, i) => readBody(model, i + 1, names, own, notes));
  const joints = jointsOf({ bodies });
  addDragAndSprings(joints, actuators, context);
  return {
    name: root.attributes.model,
    gravity: isEnabled(model, "gravity") ? model.gravity : [0, 0, 0],
    shapes,
    bodies,
    readMotors: () => readMotors(model, names.joints, actuators, notes),
  };
}
