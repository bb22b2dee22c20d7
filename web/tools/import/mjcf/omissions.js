// What a model has and a rig cannot: each is refused, or goes into the notes.
import { quote } from "../notes.js";
import { checkJointCount, closedLoop, compoundJoint, freeJoint } from "../refusals.js";
import { describe, everyTag } from "../xml.js";
import { indices, isEnabled, JOINT, nameOf, row } from "./model.js";

/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */
/** @import { Model } from "./compile.js" */
/** @typedef {{ bodies: string[], joints: string[] }} Names */

const CONTACT_NOTE = "Contacts are left out, so shapes pass through each other";
const VIEW_NOTE = "The model's cameras, lights and sky are left out, since a page sets its own";

/** By the name of a tag that MuJoCo is not shown. */
const UNUSED_TAG_NOTES = new Map([
  ["pair", CONTACT_NOTE],
  ["key", "Keyframes are left out, and the option state gives a start"],
  ["skin", "Skins are not drawn"],
  ["camera", VIEW_NOTE],
  ["light", VIEW_NOTE],
  ["headlight", VIEW_NOTE],
]);

/** mjENBL_SLEEP */
const SLEEP = 16;
/** MuJoCo's own solref and then its solimp, which stand for a hard constraint. */
const HARD = "0.02,1,0.9,0.95,0.001,0.5,2";

/** @type {(root: Tag, notes: Notes) => void} */
export function noteUnusedTags(root, notes) {
  const sections = root.children.filter(({ name }) => name !== "default");
  for (const tag of sections.flatMap((section) => everyTag(section))) {
    const sentence = tag.attributes.type === "skybox" ? VIEW_NOTE : UNUSED_TAG_NOTES.get(tag.name);
    if (sentence === VIEW_NOTE) notes.add("drawing", sentence);
    else if (sentence)
      notes.add(tag.name === "skin" ? "not-drawn" : "left-out", sentence, describe(tag));
  }
}

/** @type {(model: Model, names: Names) => void} */
export function refuseStructure(model, { bodies, joints }) {
  for (const joint of indices(model.njnt)) {
    const own = nameOf(model, "jnt", joint);
    const label = `The joint ${own ? `${quote(own)} ` : ""}of body ${quote(bodies[model.jnt_bodyid[joint]])}`;
    if (model.jnt_type[joint] === JOINT.free)
      throw freeJoint(label, "Delete the joint to fix the body, or delete the body");
    if (model.jnt_type[joint] === JOINT.ball)
      throw compoundJoint(`${label} is a ball joint`, "three hinges in that body");
  }
  const active = isEnabled(model, "equality") ? model.eq_active0.findIndex(Boolean) : -1;
  if (active >= 0) {
    const kind = ["connect", "weld", "joint"][model.eq_type[active]] ?? "constraint";
    const name = nameOf(model, "eq", active);
    const ends = model.eq_objtype[active] === 1 ? bodies : kind === "joint" ? joints : [];
    const tied = [model.eq_obj1id, model.eq_obj2id].flatMap((ids) => ends[ids[active]] ?? []);
    throw closedLoop(
      `The equality <${kind}${name && ` name=${quote(name)}`}> ties ${tied.map(quote).join(" to ") || "two sites"}`,
    );
  }
  checkJointCount(joints);
}

/** Whether the masks let any geom that moves touch another body's. @param {Model} model */
function canTouch(model) {
  const geoms = indices(model.ngeom);
  const weldOf = (/** @type {number} */ geom) => model.body_weldid[model.geom_bodyid[geom]];
  return geoms.some((a) =>
    geoms.some((b) => model.geom_contype[a] & model.geom_conaffinity[b] && weldOf(a) !== weldOf(b)),
  );
}

/** @type {(model: Model, names: Names, notes: Notes) => void} */
export function noteOmissions(model, { bodies, joints }, notes) {
  if (isEnabled(model, "contact") && canTouch(model)) notes.add("left-out", CONTACT_NOTE);
  if (model.density || model.viscosity)
    notes.add(
      "left-out",
      "The fluid of the options density and viscosity is left out, with its drag",
    );
  if (model.enableflags & SLEEP)
    notes.add("left-out", "The flag sleep is left out, so bodies never freeze");
  if (model.neq)
    notes.add("left-out", "Equality constraints that the model turns off are left out");
  if (!isEnabled(model, "gravity"))
    notes.add("left-out", "The model turns gravity off, so the rig has none");
  bodies.forEach((name, body) => {
    if (model.body_gravcomp[body])
      notes.add(
        "left-out",
        "gravcomp is left out, so these bodies have their full weight",
        quote(name),
      );
    if (model.body_mocapid[body] >= 0)
      notes.add("reading", "Mocap bodies are fixed where they start", quote(name));
  });
  joints.forEach((name, joint) => {
    if (!nameOf(model, "jnt", joint))
      notes.add("reading", "Joints without a name were given one", quote(name));
    const terms = [model.jnt_stiffnesspoly, model.dof_dampingpoly, model.jnt_springyield].flatMap(
      (all) => row(all, joint, all.length / joints.length),
    );
    if (terms.some(Boolean))
      notes.add("left-out", "Springs and dampers keep their linear part alone", quote(name));
    const isTuned = (/** @type {"jnt" | "dof"} */ kind) =>
      `${[row(model[`${kind}_solref`], joint, 2), row(model[`${kind}_solimp`], joint, 5)]}` !==
      HARD;
    if (model.jnt_limited[joint] && isTuned("jnt"))
      notes.add(
        "left-out",
        "End stops are rigid, so solreflimit and solimplimit are left out",
        quote(name),
      );
    if (model.dof_frictionloss[joint] && isTuned("dof"))
      notes.add(
        "left-out",
        "Dry friction sticks, so solreffriction and solimpfriction are left out",
        quote(name),
      );
  });
  if (model.actuator_dampingpoly.some(Boolean))
    notes.add("motors", "Actuators' damping keeps its linear part alone");
}
