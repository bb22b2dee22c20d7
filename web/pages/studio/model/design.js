// The numbers that a lab types for its rig. A rig takes them as parameters or in a new rig file, and
// the project keeps what was typed beside the result.
import { InputError } from "furiko/camera";
import { followersOf } from "./followers.js";
import {
  SOLE_LIMIT,
  dampingAfter,
  drivesOf,
  limitsOf,
  motorsInForce,
  tidy,
  withDrives,
} from "./motors.js";
import { OWN_RIG, entryOf, parametersOf } from "./rigs.js";
import { SIZE_RANGES, sizesOf, withSizes } from "./sizes.js";

/** @import { Rig } from "furiko/engine" */
/** @import { RigFile } from "furiko/import" */
/** @import { Motor } from "./motors.js" */
/** @import { Project } from "./project.js" */
/** @typedef {{ sizes?: import("./sizes.js").Sizes, motors?: Motor[] }} Design */
/** @typedef {Pick<import("../studio.js").Studio, "engine" | "pictures" | "rigs">} Tools */
/** @typedef {{ name: string, value: number, range: { min: number, max: number, unit?: string } }} Size */

/** The parameters that a lab can measure, in pairs. */
const MEASURABLE = [
  ...["length1", "mass1", "length2", "mass2", "armRadius", "maxAcceleration"],
  ...["centreHeight", "bodyMass", "wheelRadius", "track"],
];

/** For a motor's strength where the rig's description sets no range. */
const ANY_STRENGTH = { min: 1e-6, max: 1e6 };

/**
 * The lengths and masses that can be typed: the rig's parameters, or else what its file shows. A
 * model's own are changed in the model.
 * @type {(project: Project, rig: Rig) => Size[]}
 */
export function typableSizes(project, rig) {
  if (project.rig === OWN_RIG) return [];
  const parameters = MEASURABLE.filter((name) => name in rig.parameters);
  const inFile = rig.file ? { ...sizesOf(rig.file), ...project.designs[project.rig]?.sizes } : {};
  return [...parameters, ...Object.keys(inFile)].map((name) => ({
    name,
    // A pasted tag may override a file's mass.
    value:
      name in inFile ? (parametersOf(project)[name] ?? inFile[name]) : valueOf(project, rig, name),
    range: SIZE_RANGES[name.split(".")[1]] ?? rig.parameters[name],
  }));
}

/** @type {(project: Project, name: string, value: number, tools: Tools) => Promise<Project>} */
export async function withSize(project, name, value, tools) {
  await tools.rigs.load(project);
  if (MEASURABLE.includes(name)) {
    const followers = followersOf(tools.rigs.factsOf(project).parameters, name, value);
    return withParameters(project, { [name]: value, ...followers });
  }
  const sizes = { ...project.designs[project.rig]?.sizes, [name]: value };
  return withDesignedFile(noting(withoutOverrides(project, [name]), { sizes }), tools);
}

/** @param {Rig} rig */
export const limitRangeOf = ({ parameters }) => parameters[SOLE_LIMIT] ?? ANY_STRENGTH;

/** Null where the studio cannot set them. @type {(project: Project, rig: Rig) => Motor[] | null} */
export function motorsOf(project, rig) {
  if (!rig.file && !entryOf(project.rig)?.motorFriction) return null;
  const actual = limitsOf(rig).map(({ joint, name }) => ({
    joint,
    limit: valueOf(project, rig, name),
  }));
  return motorsInForce(project.designs[project.rig]?.motors, actual, rig.joints);
}

/** @type {(project: Project, motors: Motor[], tools: Tools) => Promise<Project>} */
export async function withMotors(project, motors, tools) {
  const rig = await tools.rigs.load(project);
  const [before, after] = [motorsOf(project, rig) ?? [], motors].map((all) =>
    drivesOf(all, rig.joints),
  );
  const noted = noting(
    withoutOverrides(
      project,
      limitsOf(rig).map(({ name }) => name),
    ),
    { motors },
  );
  if (project.rig === OWN_RIG)
    return { ...noted, rigFile: await storeRigFile(withDrives(fileOf(rig), before, after), tools) };
  const { motorFriction } = entryOf(project.rig) ?? {};
  if (!motorFriction) return withDesignedFile(noted, tools);
  const friction = valueOf(project, rig, motorFriction);
  const damping = dampingAfter(friction, after[0].joint, before, after);
  return withParameters(noted, {
    [SOLE_LIMIT]: after[0].limit,
    ...(damping !== friction && { [motorFriction]: damping }),
  });
}

/** The catalogue's rig as it comes. @type {(project: Project) => Project} */
export function withoutDesign(project) {
  const others = (/** @type {object} */ byRig) =>
    Object.fromEntries(Object.entries(byRig).filter(([rig]) => rig !== project.rig));
  const [designs, parameters] = [project.designs, project.parameters].map(others);
  return { ...project, designs, parameters, rigFile: null };
}

/**
 * With the rig file that the typed numbers give, if they give one.
 * @type {(project: Project, tools: Tools) => Promise<Project>}
 */
export async function withDesignedFile(project, tools) {
  const design = project.designs[project.rig];
  const file = design && (await designedFile(project.rig, design, tools));
  return file ? { ...project, rigFile: await storeRigFile(file, tools) } : project;
}

/**
 * Null for a rig that takes its numbers as parameters.
 * @type {(name: string, design: Design, tools: Tools) => Promise<RigFile | null>}
 */
export async function designedFile(name, { sizes = {}, motors }, { engine }) {
  const { file, joints } = await engine.loadRig(name);
  if (!file) return null;
  const resized = withSizes(file, sizes);
  if (!motors) return resized;
  const drives = drivesOf(motors, joints);
  const isReplaced = entryOf(name)?.includesBackEmf && drives[0]?.damping > 0;
  const included = isReplaced
    ? [{ ...drives[0], damping: resized.bodies[0].joint?.damping ?? 0 }]
    : [];
  return withDrives(resized, included, drives);
}

/** Indented, with each list of numbers on one line. @param {RigFile} file */
const writeRigFile = (file) =>
  `${JSON.stringify(file, null, 2).replace(/\[\n[-+\d.e,\s]+\]/g, (list) => `[${JSON.parse(list).join(", ")}]`)}\n`;

/** @type {(file: RigFile, tools: Tools) => Promise<{ id: string }>} */
export async function storeRigFile(file, { engine, pictures }) {
  const rig = await engine.loadRig(file).catch(({ message }) => {
    throw new InputError("rig-file", undefined, { cause: message });
  });
  const text = writeRigFile(fileOf(rig));
  return { id: await pictures.add(new Blob([text], { type: "application/json" })) };
}

/** @param {Rig} rig One that has a rig file. */
export const fileOf = (rig) => /** @type {RigFile} */ (rig.file);

/**
 * A parameter that is not set may keep its proportion to one that is.
 * @type {(project: Project, rig: Rig, name: string) => number}
 */
function valueOf(project, rig, name) {
  const { default: usual, follows } = rig.parameters[name];
  const factor = follows ? valueOf(project, rig, follows) / rig.parameters[follows].default : 1;
  return parametersOf(project)[name] ?? tidy(usual * factor);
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

/**
 * A pasted tag's parameters would hide what was just typed into the rig file.
 * @type {(project: Project, names: string[]) => Project}
 */
function withoutOverrides(project, names) {
  const kept = Object.entries(parametersOf(project)).filter(([name]) => !names.includes(name));
  return {
    ...project,
    parameters: { ...project.parameters, [project.rig]: Object.fromEntries(kept) },
  };
}
