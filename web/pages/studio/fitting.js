// What the Log step asks of the worker: to match the columns, to fit, and to make the recording.
import { InputError } from "furiko/camera";
import { followJob, runJob } from "./jobs.js";
import { describeReplaced, translate } from "./messages/index.js";
import { checked, fileInForce } from "./model/design.js";
import { withFittedRig } from "./model/logs.js";
import { OWN_RIG, parametersOf } from "./model/rigs.js";

/** @import { Fit, Stretch } from "./model/logs.js" */
/** @import { Project } from "./model/project.js" */
/** @import { Studio } from "./studio.js" */

/** @type {(logs: Project["logs"], studio: Studio) => File[]} */
export const filesOf = (logs, { pictures }) =>
  logs.map(({ id, name }) => {
    const blob = pictures.get(id)?.blob;
    if (!blob) throw new InputError("log-awaited", undefined, { name });
    return new File([blob], name);
  });

/** @type {(project: Project, studio: Studio) => Promise<Fit["rig"]>} */
export async function firstGuess(project, studio) {
  const file = await fileInForce(project, studio);
  if (!file) throw new InputError("cannot-fit");
  return file;
}

/** Keeps the store's `ui.match` that of the present logs and rig. @param {Studio} studio */
export function matchColumns(studio) {
  followJob(studio.store, "match", () => {
    const { project } = studio.store;
    const { step, logs, columns, rig, rigFile } = project;
    if (step !== "log" || !studio.rig) return null;
    return {
      key: JSON.stringify([logs, columns, rigFile?.id ?? rig, parametersOf(project)]),
      async run(signal) {
        const file = await firstGuess(project, studio);
        return runJob(
          "matchColumns",
          { logs: filesOf(project.logs, studio), file, columns },
          signal,
        );
      },
    };
  });
}

/** @type {(value: unknown, studio: Studio) => Promise<{ id: string }>} */
const stored = async (value, { pictures }) => ({
  id: await pictures.add(new Blob([JSON.stringify(value)], { type: "application/json" })),
});

/** @type {(studio: Studio, columns: import("furiko/fit").Columns) => Promise<boolean>} Whether it ended. */
export async function runFit(studio, columns) {
  const outcome = await studio.attempt(async (project) => {
    const request = {
      logs: filesOf(project.logs, studio),
      file: await firstGuess(project, studio),
      columns,
    };
    const { rig, report } = await studio.withProgress(
      (signal, show) => runJob("fit", request, signal, ({ share }) => show(share)),
      "log.fitting",
    );
    // The logs or their columns were changed meanwhile, as by Undo.
    const now = studio.store.project;
    if (now.logs !== project.logs || now.columns !== project.columns)
      throw new InputError("cancelled");
    const fit = await stored({ rig: await checked(rig, studio.engine), report }, studio);
    await studio.documents.load(fit.id);
    // The recording stays, but is not of this fit, so the same stretch may be recorded again.
    return { ...project, fit, stretch: null };
  });
  return !("error" in outcome);
}

/** @type {(studio: Studio, fit: Fit) => Promise<void>} */
export async function useFit(studio, fit) {
  const outcome = await studio.attempt((project) => withFittedRig(project, fit, studio));
  if ("error" in outcome) return;
  const { rig, ownRig } = outcome.before;
  const replacesOwn = rig !== OWN_RIG && ownRig;
  studio.offerUndo(() =>
    [translate("fitted.used"), replacesOwn ? describeReplaced("replaced", ["own-rig"]) : ""].join(
      " ",
    ),
  );
}

/** @type {(studio: Studio, fit: Fit, stretch: Stretch) => unknown} */
export const record = (studio, fit, stretch) =>
  studio.attempt(async (project) => {
    const request = { logs: filesOf(project.logs, studio), fit, stretch };
    const file = await studio.withProgress((signal) => runJob("record", request, signal));
    const addresses = { ...project.addresses, recording: undefined };
    return { ...project, recording: await stored(file, studio), stretch, addresses };
  });
