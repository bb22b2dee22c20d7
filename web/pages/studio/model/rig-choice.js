// Which rig it is. What was said of one rig is put aside while another is chosen.
import { asFile, checked, presentMotors, rebuilt, storeRigFile } from "./design.js";
import { areaInView } from "./first-place.js";
import { isNear } from "./likeness.js";
import { motorsInForce, tidy } from "./motors.js";
import { OWN_RIG, awaitsRig, entryOf, parametersOf } from "./rigs.js";
import { sizesOf, withValues } from "./sizes.js";

/** @import { RigFile } from "furiko/import" */
/** @import { Tools } from "./design.js" */
/** @import { Motor } from "./motors.js" */
/** @import { Project } from "./project.js" */

/** A pasted tag's attributes that suit only the rig that they came with. */
const OF_ONE_RIG = ["state", "model", "controller", "time-weight", "encoder-counts"];

/** @type {(project: Project, rig: string) => Project} */
const switchedTo = (project, rig) => ({
  ...project,
  rig,
  rigFile: null,
  ownRig: project.rig === OWN_RIG ? project.rigFile : project.ownRig,
  goal: null,
  otherGoals: { ...project.otherGoals, [project.rig]: project.goal },
  addresses: { ...project.addresses, rig: undefined },
  otherAttributes: Object.fromEntries(
    Object.entries(project.otherAttributes).filter(([name]) => !OF_ONE_RIG.includes(name)),
  ),
});

/**
 * Another rig, as the user last had it.
 * @type {(project: Project, rig: string, tools: Tools) => Promise<Project>}
 */
export async function withRig(project, rig, tools) {
  const next = switchedTo(project, rig);
  next.goal = next.otherGoals[rig] ?? null;
  if (rig === OWN_RIG) return { ...next, rigFile: project.ownRig };
  if (entryOf(rig)?.roams && !project.area) {
    await tools.rigs.load(next);
    next.area = areaInView(next, (area) => tools.rigs.factsOf({ ...next, area }));
  }
  return rebuilt(next, tools);
}

/**
 * With the rig that a tag states. Numbers that were typed for that rig are no longer in force, and
 * those of other rigs stay.
 * @type {(project: Project, stated: Partial<Project>) => Project}
 */
export function withStatedRig(project, stated) {
  const { rig = OWN_RIG } = stated;
  const { ownRig, otherGoals } = switchedTo(project, rig);
  const isAsTyped =
    !project.rigFile && isNear(project.parameters[rig], stated.parameters?.[rig], () => 0);
  const isStale = (/** @type {string} */ name) =>
    name === rig && rig !== OWN_RIG && !(project.rig === rig && isAsTyped);
  const designs = Object.entries(project.designs).filter(([name]) => !isStale(name));
  return {
    ...project,
    ...stated,
    ...(rig === OWN_RIG ? { source: null } : { ownRig }),
    otherGoals,
    designs: { ...Object.fromEntries(designs), ...stated.designs },
    parameters: { ...project.parameters, ...stated.parameters },
  };
}

/**
 * @param {Project} project
 * @param {RigFile} file
 * @param {Motor[]} motors What is known of motors that the file lacks.
 * @param {Tools} tools
 * @returns {Promise<Project>}
 */
export async function withOwnRig(project, file, motors, tools) {
  const rigFile = await storeRigFile(file, tools);
  // The file that a pasted tag awaits keeps what the tag says of it.
  if (awaitsRig(project))
    return withRigRecognised({ ...project, rigFile: { ...project.rigFile, ...rigFile } }, tools);
  return {
    ...switchedTo(project, OWN_RIG),
    rigFile,
    ownRig: null,
    parameters: { ...project.parameters, [OWN_RIG]: {} },
    designs: { ...project.designs, [OWN_RIG]: motors.length > 0 ? { motors } : {} },
  };
}

/**
 * The rig file of a tag or a zip is a catalogue rig if typed numbers give that very file. Any other
 * is the lab's own.
 * @type {(project: Project, tools: Tools) => Promise<Project>}
 */
export async function withRigRecognised(project, tools) {
  if (!project.rigFile?.id) return project;
  const loaded = await tools.rigs.load(project);
  const design = await designOf(loaded, project, tools).catch(() => null);
  const rig = design ? loaded.name : OWN_RIG;
  return {
    ...project,
    rig,
    designs: design ? { ...project.designs, [rig]: design } : project.designs,
    parameters: { ...project.parameters, [rig]: parametersOf(project) },
  };
}

/**
 * Rejects where the file has a catalogue rig's name, and bodies that no numbers describe.
 * @param {import("furiko/engine").Rig} rig
 * @param {Project} project
 * @param {Tools} tools
 */
async function designOf(rig, { designs }, tools) {
  if (!entryOf(rig.name) || !rig.file) return null;
  const base = await tools.engine.loadRig(rig.name);
  const measured = sizesOf(rig.file);
  const sizes = Object.fromEntries(
    Object.keys(sizesOf(base.file)).map((name) => [name, tidy(measured[name])]),
  );
  for (const typed of [designs[rig.name], designs[OWN_RIG]]) {
    const { motors, frictions } = presentMotors(rig, {}, typed?.motors);
    const design = {
      sizes: { ...typed?.sizes, ...sizes },
      motors: motorsInForce(typed?.motors, motors, rig.joints),
    };
    const made = await asFile(rig.name, base, design, tools);
    const file = { ...withValues(rig.file, frictions), version: 3, motors };
    const tolerance = (/** @type {number} */ value) => 1e-4 * Math.abs(value) + 1e-9;
    if (isNear(made, await checked(file, tools.engine), tolerance)) return design;
  }
  return null;
}

/**
 * A zip of another rig leaves the lab's own on offer.
 * @type {(project: Project, earlier: Project) => Project}
 */
export function keepingOwnRig(project, earlier) {
  const { ownRig, otherGoals } = switchedTo(earlier, project.rig);
  if (project.rig === OWN_RIG || !ownRig?.id) return project;
  return {
    ...project,
    ownRig,
    source: earlier.source,
    otherGoals: { ...project.otherGoals, [OWN_RIG]: otherGoals[OWN_RIG] ?? null },
    designs: { ...project.designs, [OWN_RIG]: earlier.designs[OWN_RIG] ?? {} },
    parameters: { ...project.parameters, [OWN_RIG]: earlier.parameters[OWN_RIG] ?? {} },
  };
}
