// Logs, and the files that are made from them.
import { InputError } from "furiko/camera";
import { decodeText, parseJson } from "furiko/text";
import { loadFitLibrary } from "../files/documents.js";
import { firstGuess } from "../fitting.js";
import { runJob } from "../jobs.js";
import { keptFilesOf, withKeptIds } from "../model/attachments.js";
import { withLog } from "../model/logs.js";
import { blaming, bytesOf } from "./brought.js";

/** @import { Project } from "../model/project.js" */
/** @import { Studio } from "../studio.js" */

/** For a table that was pasted. */
const PASTED_NAME = "log.csv";
const FIT_VERSION = 1;

/** Each is read before it is kept. @type {(files: File[], project: Project, studio: Studio) => Promise<Project>} */
export async function takeLogs(files, project, studio) {
  const file = await firstGuess(project, studio);
  let next = project;
  for (const given of files) {
    const name = given.name || PASTED_NAME;
    const request = { logs: [new File([given], name)], file, columns: {} };
    await studio.withProgress((signal) => runJob("matchColumns", request, signal));
    // The file on the disk may be written again, after which the browser cannot read it.
    const id = await studio.pictures.add(new Blob([await blaming(given, () => bytesOf(given))]));
    next = withLog(next, { id, name });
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
