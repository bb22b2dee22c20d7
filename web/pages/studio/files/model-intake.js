// Tells a model from the other things that are dropped, and makes it the project's rig.
import { InputError, decodeText } from "furiko/camera";
import { runJob } from "../jobs.js";
import { motorsOf, withMotors, withOwnRig } from "../model/design.js";
import { fitsPhoto, sizeIntoPhoto } from "../model/framing.js";
import { PAGE_NAME } from "../model/names.js";
import { OWN_RIG, awaitsRig, rigBounds } from "../model/rigs.js";
import { solve } from "../model/solve.js";
import { askWhichModel, showProgress } from "../panels/importing.js";
import { checkFileCount, isClutter } from "./brought.js";

/** @import { Project } from "../model/project.js" */
/** @import { Tools } from "../model/design.js" */
/** @import { Brought } from "./brought.js" */

const MODEL = /\.(urdf|xml|mjcf|xacro|sdf)(\.txt)?$/i;
const MESH = /\.(stl|obj|mtl|dae|gltf|glb|bin|msh)$/i;
/** These hold shapes and no joints, and get a message that says so. */
const CAD = /\.(ste?p|ige?s|sld(asm|prt)|f3[dz]|iam|ipt|fcstd|x_t|3mf|ply|fbx|blend)$/i;
const OF_A_SITE = /(^|\/)(furiko\.js|page\.css)$/;
export const MAX_ZIP_MEGABYTES = 500;
const MAX_RIG_FILE_BYTES = 8e6;

/** The last model, for meshes that follow it. @type {{ files: Brought[], path: string, name: string } | undefined} */
let last;

/** @param {string} path */
const isPart = (path) => [MODEL, MESH, CAD].some((kind) => kind.test(path));

/** @param {Brought} brought */
async function holdsModel({ path, file }) {
  if (isPart(path)) return true;
  const read = () => file.arrayBuffer().catch(() => new ArrayBuffer(0));
  if (/\.json$/i.test(path) && file.size <= MAX_RIG_FILE_BYTES)
    return decodeText(await read()).includes('"bodies"');
  if (!/^[^/]+\.zip$/i.test(path)) return false;
  if (file.size > MAX_ZIP_MEGABYTES * 2 ** 20)
    throw new InputError("model-too-large", undefined, { name: path, limit: MAX_ZIP_MEGABYTES });
  const { zipEntries } = await import("./zip-entries.js").catch(() => {
    throw new InputError("no-scripts");
  });
  let paths;
  try {
    paths = zipEntries(new Uint8Array(await read())).map(({ paths }) => paths[0]);
  } catch (error) {
    if (Object(error).code !== "cut-off") throw error;
    return false; // It is named as any other bad file is.
  }
  if (paths.some((path) => OF_A_SITE.test(path))) return false;
  return paths.some((path) => isPart(path) || /(^|\/)rig\.json$/.test(path));
}

/**
 * @param {Brought[]} brought
 * @returns {Promise<{ model?: Brought[], rest: File[] }>} Beside a model, the rest is what came loose:
 *   pictures in its folders are textures and the like.
 */
export async function findModel(brought) {
  const all = brought.filter(({ path }) => !path.includes("/") || !isClutter(path));
  checkFileCount(all.length);
  const has = (/** @type {string} */ wanted) => all.some(({ path }) => path === wanted);
  const site = all
    .flatMap(({ path }) => /^(.*\/|)page\.css$/.exec(path)?.[1] ?? [])
    .find((folder) => has(folder + PAGE_NAME));
  if (site !== undefined)
    return {
      rest: all.filter(({ path, file }) => path === site + file.name).map(({ file }) => file),
    };

  const isInFolder = (/** @type {Brought} */ { path }) => path.includes("/");
  /** @type {Set<Brought>} */
  const parts = new Set();
  for (const each of all) {
    if (parts.size > 0 && isInFolder(each)) continue;
    if (await holdsModel(each)) parts.add(each);
  }
  if (parts.size === 0) return { rest: all.map(({ file }) => file) };
  const isModel = (/** @type {Brought} */ each) => parts.has(each) || isInFolder(each);
  return {
    model: all.filter(isModel),
    rest: all.filter((each) => !isModel(each)).map(({ file }) => file),
  };
}

/**
 * @param {Brought[]} files
 * @param {Project} project
 * @param {Tools} tools
 * @returns {Promise<Project>}
 */
export async function takeModel(files, project, tools) {
  const present = await tools.rigs.load(project);
  const { signal, show, end } = showProgress();
  try {
    const paths = await runJob("findModels", files, signal);
    const isAddition = paths.length === 0 && project.rig === OWN_RIG && last?.name === present.name;
    if (paths.length === 0 && !isAddition) throw new InputError("no-model");
    const model =
      isAddition && last
        ? { files: [...last.files, ...files], path: last.path }
        : { files, path: paths.length > 1 ? await askWhichModel(paths) : paths[0] };
    const { file, motors } = await runJob("readModel", model, signal, show).catch((error) =>
      Promise.reject(Object.assign(error, { aboutFile: model.path })),
    );
    const next = await withOwnRig(project, file, motors, tools);
    last = { ...model, name: (await tools.rigs.load(next)).name };
    if (!isAddition) return awaitsRig(project) ? next : atTrueSize(next, tools);
    const { goal } = project;
    return withMotors({ ...next, goal }, motorsOf(project, present) ?? [], tools);
  } finally {
    end();
  }
}

/**
 * Or as near to that as the photo has room for.
 * @param {Project} project
 * @param {Tools} tools
 */
function atTrueSize(project, { rigs }) {
  const whole = { ...project, size: 1, rotation: null };
  const [solution, facts] = [solve(whole), rigs.factsOf(whole)];
  // Before the floor is marked, the camera is only a guess.
  if (project.step !== "rig" || !solution) return whole;
  if (fitsPhoto(solution.photo, rigBounds(solution, facts))) return whole;
  return { ...whole, ...sizeIntoPhoto(whole, facts) };
}
