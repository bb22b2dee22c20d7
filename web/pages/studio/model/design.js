// Changes to the rig itself. A built-in rig takes them as parameters, and any other gets a new rig
// file. The project keeps what was typed beside the result.
import { InputError } from "furiko/camera";
import { areaInView } from "./first-place.js";
import { followersOf } from "./followers.js";
import { dampingAfter, drivesOf, motorsInForce, tidy, withDrives } from "./motors.js";
import { OWN_RIG, TWO_WHEELER, parametersOf } from "./rigs.js";
import { withSizes } from "./sizes.js";

/** @import { Rig } from "furiko/engine" */
/** @import { RigFile } from "furiko/import" */
/** @import { Motor } from "./motors.js" */
/** @import { Project } from "./project.js" */
/** @typedef {{ sizes?: import("./sizes.js").Sizes, motors?: Motor[] }} Design */
/** @typedef {Pick<import("../studio.js").Studio, "engine" | "pictures" | "rigs">} Tools */

/** Of the built-in rigs with a `maxTorque`: the viscous friction at the motor. @type {Record<string, string>} */
const MOTOR_FRICTION = { pendubot: "friction1", acrobot: "friction2", "two-wheeler": "friction" };
/** A pasted tag's attributes that suit only the rig that they came with. */
const OF_ONE_RIG = ["state", "model", "controller", "time-weight", "encoder-counts"];

/** Indented, with each list of numbers on one line. @param {RigFile} file */
export const writeRigFile = (file) =>
  `${JSON.stringify(file, null, 2).replace(/\[\n[-+\d.e,\s]+\]/g, (list) => `[${JSON.parse(list).join(", ")}]`)}\n`;

/**
 * A parameter that is not set may keep its proportion to one that is.
 * @type {(project: Project, rig: Rig, name: string) => number}
 */
function valueOf(project, rig, name) {
  const { default: usual, follows } = rig.parameters[name];
  const factor = follows ? valueOf(project, rig, follows) / rig.parameters[follows].default : 1;
  return parametersOf(project)[name] ?? tidy(usual * factor);
}

/**
 * @param {Project} project
 * @param {Rig} rig
 * @returns {Motor[] | null} Null where the studio cannot set the motor.
 */
export function motorsOf(project, rig) {
  const stated = project.designs[project.rig]?.motors;
  if (rig.file) {
    const actual = rig.motors.map(({ joint }) => ({
      joint,
      limit: valueOf(project, rig, `${joint}.limit`),
    }));
    return motorsInForce(stated, actual, rig.joints);
  }
  if (!Object.hasOwn(MOTOR_FRICTION, project.rig)) return null;
  const limit = valueOf(project, rig, "maxTorque");
  return motorsInForce(stated, [{ joint: rig.motors[0].joint, limit }], rig.joints);
}

/**
 * Another rig, as the user last had it.
 * @param {Project} project
 * @param {string} rig
 * @param {Tools} tools
 * @returns {Promise<Project>}
 */
export async function withRig(project, rig, tools) {
  const next = switchedTo(project, rig);
  next.goal = next.otherGoals[rig] ?? null;
  if (rig === TWO_WHEELER && !project.area) {
    await tools.rigs.load(next);
    next.area = areaInView(next, (area) => tools.rigs.factsOf({ ...next, area }));
  }
  return rig === OWN_RIG ? { ...next, rigFile: project.ownRig } : withDesign(next, {}, tools);
}

/**
 * When a tag names a rig of the catalogue: the lab's own is put aside, and numbers that were typed
 * for a rig file of that name are no longer in force.
 * @param {Project} project
 * @param {Partial<Project>} stated
 */
export function designsAfter(project, { rig = OWN_RIG }) {
  const { ownRig, otherGoals } = switchedTo(project, rig);
  if (rig === OWN_RIG) return { otherGoals };
  const isStale = (/** @type {string} */ name) =>
    name === rig && !Object.hasOwn(MOTOR_FRICTION, name);
  const designs = Object.entries(project.designs).filter(([name]) => !isStale(name));
  return { ownRig, otherGoals, designs: Object.fromEntries(designs) };
}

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
 * @param {Project} project
 * @param {RigFile} file
 * @param {Motor[]} motors What is known of motors that the file lacks.
 * @param {Tools} tools
 * @returns {Promise<Project>}
 */
export async function withOwnRig(project, file, motors, tools) {
  const rigFile = await stored(file, tools);
  // The file that a pasted tag awaits keeps what the tag says of it.
  if (project.rig === OWN_RIG && project.rigFile?.id === null) return { ...project, rigFile };
  return {
    ...switchedTo(project, OWN_RIG),
    rigFile,
    ownRig: null,
    parameters: { ...project.parameters, [OWN_RIG]: {} },
    designs: { ...project.designs, [OWN_RIG]: motors.length > 0 ? { motors } : {} },
  };
}

/**
 * @param {Project} project
 * @param {Motor[]} motors
 * @param {Tools} tools
 * @returns {Promise<Project>}
 */
export async function withMotors(project, motors, tools) {
  const rig = await tools.rigs.load(project);
  const plain = withoutOverrides(project, (name) => name.endsWith(".limit"));
  if (rig.file && project.rig !== OWN_RIG) return withDesign(plain, { motors }, tools);
  const next = noting(plain, { motors });
  const [before, after] = [motorsOf(project, rig) ?? [], motors].map((stated) =>
    drivesOf(stated, rig.joints),
  );
  if (rig.file) return withFile(next, withDrives(rig.file, before, after), tools);
  const [name, { joint, limit }] = [MOTOR_FRICTION[project.rig], after[0]];
  const friction = valueOf(project, rig, name);
  const damping = dampingAfter(friction, joint, before, after);
  return withParameters(next, {
    maxTorque: limit,
    ...(damping !== friction && { [name]: damping }),
  });
}

/**
 * @param {Project} project
 * @param {string} name A built-in rig's parameter, or one of `sizesOf`.
 * @param {number} value
 * @param {Tools} tools
 * @returns {Promise<Project>}
 */
export async function withSize(project, name, value, tools) {
  const rig = await tools.rigs.load(project);
  const sizes = { ...project.designs[project.rig]?.sizes, [name]: value };
  if (rig.file)
    return withDesign(
      withoutOverrides(project, (other) => other === name),
      { sizes },
      tools,
    );
  const { parameters } = tools.rigs.factsOf(project);
  return withParameters(project, { [name]: value, ...followersOf(parameters, name, value) });
}

/**
 * The catalogue's rig as it comes.
 * @type {(project: Project) => Project}
 */
export function withoutDesign(project) {
  const others = (/** @type {object} */ byRig) =>
    Object.fromEntries(Object.entries(byRig).filter(([rig]) => rig !== project.rig));
  const [designs, parameters] = [project.designs, project.parameters].map(others);
  return { ...project, designs, parameters, rigFile: null };
}

/**
 * A zip's rig file is still the draft's catalogue rig if the typed numbers give that very file.
 * One that somebody has edited is the lab's own.
 * @param {Project} project With the zip's rig file.
 * @param {Project | undefined} saved
 * @param {Tools} tools
 * @returns {Promise<Project>}
 */
export async function withRigOfZip(project, saved, tools) {
  if (!project.rigFile?.id) return project;
  const parameters = parametersOf(project);
  const { file } = await tools.rigs.load(project);
  const designed = saved && saved.rig !== OWN_RIG && (await designedFile(saved, tools));
  const typed = designed && (await tools.engine.loadRig(designed)).file;
  const rig = saved && JSON.stringify(typed) === JSON.stringify(file) ? saved.rig : OWN_RIG;
  return { ...project, rig, parameters: { ...project.parameters, [rig]: parameters } };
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
    otherGoals: { ...project.otherGoals, [OWN_RIG]: otherGoals[OWN_RIG] ?? null },
    designs: { ...project.designs, [OWN_RIG]: earlier.designs[OWN_RIG] ?? {} },
    parameters: { ...project.parameters, [OWN_RIG]: earlier.parameters[OWN_RIG] ?? {} },
  };
}

/** @type {(project: Project, changes: Design) => Project} */
const noting = (project, changes) => ({
  ...project,
  designs: { ...project.designs, [project.rig]: { ...project.designs[project.rig], ...changes } },
});

/** @type {(project: Project, changes: Record<string, number>) => Project} */
const withParameters = (project, changes) => ({
  ...project,
  parameters: { ...project.parameters, [project.rig]: { ...parametersOf(project), ...changes } },
});

/** @type {(project: Project, changes: Design, tools: Tools) => Promise<Project>} */
async function withDesign(project, changes, tools) {
  const next = Object.keys(changes).length > 0 ? noting(project, changes) : project;
  const file = await designedFile(next, tools);
  return file ? withFile(next, file, tools) : next;
}

/**
 * Null for a built-in rig, and for one of which nothing was typed.
 * @type {(project: Project, tools: Tools) => Promise<RigFile | null>}
 */
async function designedFile({ rig: name, designs }, { engine }) {
  if (!designs[name]) return null;
  const { file, joints } = await engine.loadRig(name);
  if (!file) return null;
  const { sizes = {}, motors } = designs[name];
  const resized = withSizes(file, sizes);
  if (!motors) return resized;
  const drives = drivesOf(motors, joints);
  // This arm's friction in the catalogue is mostly a motor's back-EMF already.
  const isReplaced = name === "furuta" && drives[0]?.damping > 0;
  const included = isReplaced
    ? [{ ...drives[0], damping: resized.bodies[0].joint?.damping ?? 0 }]
    : [];
  return withDrives(resized, included, drives);
}

/**
 * A pasted tag's parameters would hide what was just typed into the rig file.
 * @type {(project: Project, isTyped: (name: string) => boolean) => Project}
 */
function withoutOverrides(project, isTyped) {
  const kept = Object.entries(parametersOf(project)).filter(([name]) => !isTyped(name));
  return {
    ...project,
    parameters: { ...project.parameters, [project.rig]: Object.fromEntries(kept) },
  };
}

/** @type {(project: Project, file: RigFile, tools: Tools) => Promise<Project>} */
const withFile = async (project, file, tools) => ({
  ...project,
  rigFile: await stored(file, tools),
});

/** @type {(file: RigFile, tools: Tools) => Promise<{ id: string }>} */
async function stored(file, { engine, pictures }) {
  const rig = await engine.loadRig(file).catch(({ message }) => {
    throw new InputError("rig-file", undefined, { cause: message });
  });
  const text = writeRigFile(/** @type {RigFile} */ (rig.file));
  return { id: await pictures.add(new Blob([text], { type: "application/json" })) };
}
