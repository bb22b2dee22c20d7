// Makes a model the project's rig, and asks the user what only they can say.
import { InputError } from "furiko/camera";
import { runJob } from "../jobs.js";
import { motorsOf, withMotors } from "../model/design.js";
import { fitsPhoto, sizeIntoPhoto } from "../model/framing.js";
import { sortNotes } from "../model/import-notes.js";
import { withOwnRig } from "../model/rig-choice.js";
import { OWN_RIG, awaitsRig, rigBounds } from "../model/rigs.js";
import { solve } from "../model/solve.js";
import { blaming } from "./brought.js";

/** @import { Project, Source } from "../model/project.js" */
/** @import { Studio } from "../studio.js" */
/** @import { Brought } from "./brought.js" */
/** @typedef {import("./model-reading.js").Request<File>} Request */
/** @typedef {{ project: Project, unused: string[] }} Taken With the loose files that were not read. */

/** @type {(files: Brought[], project: Project, studio: Studio) => Promise<Taken>} */
export async function takeModel(files, project, studio) {
  const paths = await studio.withProgress((signal) => runJob("findModels", files, signal));
  if (paths.length === 0) {
    if (project.rig !== OWN_RIG || !project.source) throw new InputError("no-model");
    return importAgain(project, project.source, files, studio);
  }
  const choices = paths.map((path) => {
    const [, hint, label] = /^(.*\/)?(.*)$/s.exec(path) ?? [];
    return { value: path, label, hint };
  });
  const path = paths.length > 1 ? await studio.ask({ key: "file", choices }) : paths[0];
  const taken = await importModel({ files, path, args: {} }, project, studio);
  return awaitsRig(project) ? taken : { ...taken, project: atTrueSize(taken.project, studio) };
}

/** A xacro with another value for an argument. @type {(project: Project, name: string, value: string, studio: Studio) => Promise<Project>} */
export async function withArgument(project, name, value, studio) {
  const { source } = project;
  if (!source) return project;
  const changed = { ...source, args: { ...source.args, [name]: value } };
  return (await importAgain(project, changed, [], studio)).project;
}

/**
 * The same model with more files or other arguments. What the user said of the rig stays.
 * @type {(project: Project, source: Source, more: Brought[], studio: Studio) => Promise<Taken>}
 */
async function importAgain(project, source, more, studio) {
  const kept = source.files.map(({ path, id }) => ({
    path,
    file: new File([studio.pictures.get(id)?.blob ?? ""], path),
  }));
  const earlier = await studio.rigs.load(project);
  const taken = await importModel({ ...source, files: [...kept, ...more] }, project, studio);
  const { links, joints } = await studio.rigs.load(taken.project);
  const next = { ...taken.project, goal: `${links}` === `${earlier.links}` ? project.goal : null };
  const typed = project.designs[OWN_RIG]?.motors && motorsOf(project, earlier);
  if (!typed?.every(({ joint }) => !joint || joints.some(({ name }) => name === joint)))
    return { ...taken, project: next };
  return { ...taken, project: await withMotors(next, typed, studio) };
}

/** @type {(request: Request, project: Project, studio: Studio) => Promise<Taken>} */
async function importModel(request, project, studio) {
  const { files, path, args, model } = request;
  const reading = await blaming({ name: path }, () =>
    studio.withProgress((signal, show) =>
      runJob("readModel", request, signal, ({ done, total }) => total > 0 && show(done / total)),
    ),
  );
  if (!("file" in reading))
    return importModel({ ...request, ...(await answerTo(reading, args, studio)) }, project, studio);

  const { file, motors, used, argsInForce } = reading;
  const next = await withOwnRig(project, file, motors, studio);
  const { notes = [] } = (await studio.rigs.load(next)).file ?? {};
  const lacksMeshes = sortNotes(notes).some(({ kind }) => kind === "missing-meshes");
  const canChange = !/\.json$/i.test(path) && (lacksMeshes || Object.keys(argsInForce).length > 0);
  const read = canChange ? files.filter(({ path }) => used.includes(path)) : [];
  const stored = await Promise.all(
    read.map(async ({ path, file }) => ({ path, id: await studio.pictures.add(file) })),
  );
  return {
    project: {
      ...next,
      source: canChange ? { files: stored, path, model, args, argsInForce } : null,
    },
    unused: files
      .map(({ path }) => path)
      .filter((path) => !path.includes("/") && !used.includes(path)),
  };
}

/**
 * @param {import("./model-reading.js").Lack} lack
 * @param {Request["args"]} args
 * @param {Studio} studio
 */
async function answerTo(lack, args, studio) {
  const offer = (/** @type {string[]} */ names) => names.map((value) => ({ value, label: value }));
  if ("models" in lack)
    return { model: await studio.ask({ key: "model", choices: offer(lack.models) }) };
  /** @type {Parameters<Studio["ask"]>[0]} */
  const question =
    "argument" in lack
      ? {
          key: "argument",
          values: { name: lack.argument },
          choices: lack.choices.map((label) => ({
            label,
            value: JSON.stringify({ [lack.argument]: label }),
          })),
          fields: { [lack.argument]: "" },
        }
      : { key: "arguments", values: { cause: lack.cause }, choices: [], fields: lack.failedWith };
  const answers = Object.entries(JSON.parse(await studio.ask(question)));
  // An argument that was left alone goes on following its default.
  const changed = answers.filter(
    ([name, value]) => "argument" in lack || value !== lack.failedWith[name],
  );
  return { args: { ...args, ...Object.fromEntries(changed) } };
}

/** Or as near to that as the photo has room for. @type {(project: Project, studio: Studio) => Project} */
function atTrueSize(project, { rigs }) {
  const whole = { ...project, size: 1, rotation: null };
  const [solution, facts] = [solve(whole), rigs.factsOf(whole)];
  // Before the floor is marked, the camera is only a guess.
  if (project.step !== "rig" || !solution) return whole;
  if (fitsPhoto(solution.photo, rigBounds(solution, facts))) return whole;
  return { ...whole, ...sizeIntoPhoto(whole, facts) };
}
