// The numbers that a lab types for its rig. Each change makes a design, and the design is built: as
// parameters where those can say all of it, and otherwise as a rig file.
import { asRigFile, canBeFile } from "#as-file";
import { InputError } from "furiko/camera";
import { withEarlyMotors } from "./early-motors.js";
import { followersOf } from "./followers.js";
import { WAYS, motorsInForce, parametersOfMotor, rigMotorsOf, tidy } from "./motors.js";
import { OWN_RIG, entryOf, parametersOf } from "./rigs.js";
import { SIZE_RANGES, sizesOf, withSizes, withValues } from "./sizes.js";

/** @import { Rig } from "furiko/engine" */
/** @import { RigFile } from "furiko/import" */
/** @import { Motor, RigMotor } from "./motors.js" */
/** @import { Project } from "./project.js" */
/** @typedef {Pick<import("../studio.js").Studio, "engine" | "pictures" | "rigs">} Tools */
/** @typedef {{ name: string, value: number, range: { min: number, max: number, unit?: string } }} Size */

/**
 * How a rig differs from its base: the catalogue's rig, or the lab's own file.
 * @typedef {object} Design
 * @property {Record<string, number>} [sizes] By the name of a size or of a parameter.
 * @property {Motor[]} [motors]
 */

/** The parameters that a lab can measure, in pairs. */
const MEASURABLE = [
  ...["length1", "mass1", "length2", "mass2", "armRadius"],
  ...["centreHeight", "bodyMass", "wheelRadius", "track"],
];

/** A pasted tag's parameters have the last word. @param {Project} project */
const numbersOf = (project) => ({
  ...project.designs[project.rig]?.sizes,
  ...parametersOf(project),
});

/**
 * A parameter that is not set may keep its proportion to one that is.
 * @type {(rig: Rig, numbers: Record<string, number>, name: string) => number}
 */
function valueOf(rig, numbers, name) {
  const { default: usual, follows } = rig.parameters[name];
  const factor = follows ? valueOf(rig, numbers, follows) / rig.parameters[follows].default : 1;
  return numbers[name] ?? (factor === 1 ? usual : tidy(usual * factor));
}

/** @type {(rig: Rig, numbers: Record<string, number>) => Record<string, number>} */
const valuesOf = (rig, numbers) =>
  Object.fromEntries(
    Object.keys(rig.parameters).map((name) => [name, valueOf(rig, numbers, name)]),
  );

/**
 * The lengths and masses that can be typed. A model's own are changed in the model.
 * @type {(project: Project, base: Rig) => Size[]}
 */
export function typableSizes(project, base) {
  if (project.rig === OWN_RIG) return [];
  const [numbers, drawn] = [numbersOf(project), sizesOf(base.file)];
  const names = [...MEASURABLE.filter((name) => name in base.parameters), ...Object.keys(drawn)];
  return names.map((name) => ({
    name,
    value: numbers[name] ?? drawn[name] ?? valueOf(base, numbers, name),
    range: SIZE_RANGES[name.split(".")[1]] ?? base.parameters[name],
  }));
}

/**
 * As a rig file would state them. Motors that share their limit count as one.
 * @type {(rig: Rig, numbers: Record<string, number>) => RigMotor[]}
 */
export const motorsIn = (rig, numbers) =>
  rig.motors
    .filter(({ limitParameter }, i, all) => limitParameter !== all[i - 1]?.limitParameter)
    .map((motor) => {
      const { joint, type, limit } = motor;
      const given = parametersOfMotor(rig, motor).map(([field, name]) => [
        field,
        valueOf(rig, numbers, name),
      ]);
      return { joint, type, limit, ...Object.fromEntries(given) };
    });

/** @type {(rig: Rig, numbers: Record<string, number>, typed?: Motor[]) => ReturnType<typeof withEarlyMotors>} */
export const presentMotors = (rig, numbers, typed) =>
  withEarlyMotors(rig, motorsIn(rig, numbers), typed, (name) => valueOf(rig, numbers, name));

/** @type {(project: Project, rig: Rig) => Motor[]} */
export function motorsOf(project, rig) {
  const typed = project.designs[project.rig]?.motors;
  return motorsInForce(typed, presentMotors(rig, parametersOf(project), typed).motors, rig.joints);
}

/** @param {Rig} base */
export const hasFileForm = (base) => Boolean(base.file) || canBeFile(base.name);

/**
 * How its motors may be given. A closed form that imposes an acceleration knows nothing of the mass
 * that a force would have to move.
 * @type {(base: Rig) => Motor["by"][]}
 */
export function motorWaysOf(base) {
  if (!base.file && base.motors[0]?.type === "acceleration") return ["stepper"];
  return hasFileForm(base) ? WAYS : ["limit"];
}

/** @type {(project: Project, tools: Tools) => Promise<{ base: Rig, design: Design }>} */
async function designInForce(project, { rigs }) {
  const [rig, base] = [await rigs.load(project), rigs.baseOf(project)];
  const typed = project.designs[project.rig]?.motors;
  const { frictions } = presentMotors(rig, parametersOf(project), typed);
  // A catalogue's file is written afresh, and so has no early motor's friction to lose.
  const isKept = project.rig === OWN_RIG || rig.motors[0]?.limitParameter in parametersOf(project);
  const sizes = { ...numbersOf(project), ...(rig === base && isKept && frictions) };
  return { base, design: { sizes, motors: typed && motorsOf(project, rig) } };
}

/** @type {(project: Project, name: string, value: number, tools: Tools) => Promise<Project>} */
export async function withSize(project, name, value, tools) {
  const { base, design } = await designInForce(project, tools);
  const followers = followersOf(valuesOf(base, design.sizes ?? {}), name, value);
  const sizes = { ...design.sizes, [name]: value, ...followers };
  return built(project, base, { ...design, sizes }, tools);
}

/** @type {(project: Project, motors: Motor[], tools: Tools) => Promise<Project>} */
export async function withMotors(project, motors, tools) {
  const { base, design } = await designInForce(project, tools);
  return built(project, base, { ...design, motors }, tools);
}

/**
 * A catalogue rig that was put aside, or came without its file, as it was typed.
 * @type {(project: Project, tools: Tools) => Promise<Project>}
 */
export async function rebuilt(project, tools) {
  const typed = project.designs[project.rig];
  if (!typed) return project;
  const { base, design } = await designInForce({ ...project, rigFile: null }, tools);
  return built(project, base, { ...design, motors: typed.motors }, tools);
}

/** The catalogue's rig as it comes. @type {(project: Project) => Project} */
export function withoutDesign(project) {
  const others = (/** @type {object} */ byRig) =>
    Object.fromEntries(Object.entries(byRig).filter(([rig]) => rig !== project.rig));
  const [designs, parameters] = [project.designs, project.parameters].map(others);
  return { ...project, designs, parameters, rigFile: null };
}

/** @type {(project: Project, base: Rig, design: Design, tools: Tools) => Promise<Project>} */
async function built(project, base, design, tools) {
  const { rig } = project;
  const parameters = asParameters(base, design);
  const file = parameters ? null : await asFile(rig, base, design, tools);
  // Parameters and the lab's own file hold the sizes themselves.
  const kept = file && rig !== OWN_RIG ? design : { motors: design.motors };
  return {
    ...project,
    rigFile: file && (await storeRigFile(file, tools)),
    designs: { ...project.designs, [rig]: kept },
    parameters: { ...project.parameters, [rig]: parameters ?? (file ? {} : (design.sizes ?? {})) },
  };
}

/**
 * Null where the design needs a rig file, or its base is one already.
 * @type {(base: Rig, design: Design) => Record<string, number> | null}
 */
function asParameters(base, { sizes = {}, motors = [] }) {
  if (base.file) return null;
  const wanted = rigMotorsOf(motors, base.joints);
  const isSaid =
    wanted.every(({ type }, i) => type === base.motors[i].type) &&
    Object.keys(sizes).every((name) => name in base.parameters);
  if (!isSaid) return null;
  const ofMotors = wanted.flatMap((motor, i) =>
    parametersOfMotor(base, base.motors[i]).map(([field, name]) => [name, motor[field]]),
  );
  return { ...sizes, ...Object.fromEntries(ofMotors.filter(([, value]) => value)) };
}

/**
 * Null for a rig that no file can describe.
 * @param {string} name In the catalogue, or OWN_RIG.
 * @param {Rig} base
 * @param {Design} design
 * @param {Pick<Tools, "engine">} tools
 * @returns {Promise<RigFile | null>}
 */
export async function asFile(name, base, { sizes = {}, motors: typed }, { engine }) {
  if (!hasFileForm(base)) return null;
  const motors = typed ? rigMotorsOf(typed, base.joints) : motorsIn(base, sizes);
  let file = base.file;
  if (!file) {
    const parameters = valuesOf(base, sizes);
    const simulation = engine.createSimulation({ rig: base, parameters, controller: "none" });
    file = await checked(asRigFile(simulation), engine).finally(() => simulation.dispose());
  } else if (name !== OWN_RIG) file = withSizes(file, sizes);
  const isCounted = entryOf(name)?.includesBackEmf && motors[0]?.type === "voltage";
  const values = { ...(isCounted && { [`${motors[0].joint}.damping`]: 0 }), ...sizes };
  return checked({ ...withValues(file, values), version: 3, motors }, engine);
}

/** The rig with all that was typed, or null where no file can describe it. @type {(project: Project, tools: Tools) => Promise<RigFile | null>} */
export async function fileInForce(project, tools) {
  const { base, design } = await designInForce(project, tools);
  return asFile(project.rig, base, design, tools);
}

/** With every default filled in. @type {(file: object, engine: Tools["engine"]) => Promise<RigFile>} */
export async function checked(file, engine) {
  const rig = await engine.loadRig(file).catch(({ message }) => {
    throw new InputError("rig-file", undefined, { cause: message });
  });
  return /** @type {RigFile} */ (rig.file);
}

/** Indented, with each list of numbers on one line. @param {RigFile} file */
export const writeRigFile = (file) =>
  `${JSON.stringify(file, null, 2).replace(/\[\n[-+\d.e,\s]+\]/g, (list) => `[${JSON.parse(list).join(", ")}]`)}\n`;

/** @type {(file: RigFile, tools: Tools) => Promise<{ id: string }>} */
export async function storeRigFile(file, { engine, pictures }) {
  const text = writeRigFile(await checked(file, engine));
  return { id: await pictures.add(new Blob([text], { type: "application/json" })) };
}
