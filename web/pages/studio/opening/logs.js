// Logs, and the files that are made from them.
import { InputError } from "furiko/camera";
import { decodeText, parseJson } from "furiko/text";
import { loadFitLibrary } from "../files/documents.js";
import { filesOf, firstGuess } from "../fitting.js";
import { runJob } from "../jobs.js";
import { keptFilesOf, withKeptIds } from "../model/attachments.js";
import { withLog } from "../model/logs.js";
import { blaming, bytesOf } from "./brought.js";

/** @import { Project } from "../model/project.js" */
/** @import { Studio } from "../studio.js" */

/** For a table that was pasted. */
const PASTED_NAME = "log.csv";
const FIT_VERSION = 1;

/** @type {(files: File[], project: Project, studio: Studio) => Promise<Project>} */
export async function takeLogs(files, project, studio) {
  // Runs from several folders often have one name.
  const added = files.map((file, i) => {
    const earlier = files.slice(0, i).filter(({ name }) => name === file.name).length;
    return new File([file], (file.name || PASTED_NAME) + (earlier > 0 ? ` (${earlier + 1})` : ""));
  });
  const staying = project.logs.filter(
    ({ id, name }) => id && added.every((log) => log.name !== name),
  );
  // The fit's reader refuses what is no log, and more than it can take.
  const logs = [...filesOf(staying, studio), ...added];
  const request = { logs, file: await firstGuess(project, studio), columns: {} };
  await studio.withProgress((signal) => runJob("matchColumns", request, signal));
  let next = project;
  for (const log of added) {
    // The file on the disk may be written again, after which the browser cannot read it.
    const id = await studio.pictures.add(new Blob([await blaming(log, () => bytesOf(log))]));
    next = withLog(next, { id, name: log.name });
  }
  return next;
}

/** @type {import("./take.js").Take} */
export async function takeRecording(file, project, { pictures }) {
  const [{ readRecording }, bytes] = await Promise.all([loadFitLibrary(), bytesOf(file)]);
  try {
    readRecording(parseJson(decodeText(bytes)));
  } catch (error) {
    throw new InputError("bad-recording", undefined, { cause: Object(error).message });
  }
  const id = await pictures.add(new Blob([bytes], { type: "application/json" }));
  const { recording, addresses } = project;
  if (recording?.id === null) return { ...project, recording: { ...recording, id } };
  const others = { stretch: null, addresses: { ...addresses, recording: undefined } };
  return { ...project, recording: { id }, ...others };
}

/** @param {File} file */
async function checkFit(file) {
  const { report } = await file
    .text()
    .then(JSON.parse)
    .catch(() => ({}));
  if (report?.version > FIT_VERSION)
    throw new InputError("zip-newer", undefined, { version: report.version });
  if (!Array.isArray(report?.plots)) throw new InputError("bad-draft");
}

/**
 * The logs and the fit that a zip's draft awaits, where they are among these files.
 * @type {(files: File[], project: Project, studio: Studio) => Promise<Project>}
 */
export async function takeKept(files, project, { pictures }) {
  /** @type {Record<string, string>} */
  const ids = {};
  for (const { name, id } of keptFilesOf(project)) {
    const file = id === null && files.find((file) => file.name === name);
    if (!file) continue;
    if (name.endsWith(".json")) await blaming(file, () => checkFit(file));
    ids[name] = await pictures.add(file);
  }
  return withKeptIds(project, ({ name, id }) => ids[name] ?? id);
}
