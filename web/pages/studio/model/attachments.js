// The small files that go with a scene besides its photo. A row of ATTACHMENTS is enough to get a
// file into the draft, the zip, the tag and the iframe, and back out of each.
import { stampOf, stamped } from "./names.js";
import { foregroundFileOf } from "./things.js";

/** @import { Project } from "./project.js" */

/**
 * @typedef {object} Attached
 * @property {string | null} id Of the stored file: null while a tag awaits it.
 * @property {string} [stamp] That of the name under which a site already has the file.
 */
/** @typedef {Record<string, string | undefined>} Addresses By attribute. */

/**
 * The element's attribute that holds the file's address, the project's field that holds an
 * `Attached` or null, and the file's name without its stamp. With `jsonOf`, the project itself holds
 * what the file says, and nothing is stored under an id.
 * @type {{ attribute: string, field: keyof Project, name: string, type: string,
 *   jsonOf?: (project: Partial<Project>) => unknown }[]}
 */
export const ATTACHMENTS = [
  { attribute: "rig", field: "rigFile", name: "rig.json", type: "application/json" },
  { attribute: "recording", field: "recording", name: "recording.json", type: "application/json" },
  { attribute: "logo", field: "logo", name: "logo.png", type: "image/png" },
  {
    attribute: "foreground",
    field: "foreground",
    name: "foreground.json",
    type: "application/json",
    jsonOf: foregroundFileOf,
  },
];

/**
 * The rows of those that a project has or awaits, each with its name in the zip.
 * @param {Partial<Project>} project
 */
export const attachmentsOf = (project) =>
  ATTACHMENTS.flatMap((row) => {
    const attached = /** @type {Attached | null | undefined} */ (project[row.field]);
    if (!attached) return [];
    /** @type {string | undefined} */
    const json = JSON.stringify(row.jsonOf?.(project));
    const { id, stamp = stampOf(json ?? id ?? "") } = attached;
    return { ...row, id, json, stamp, name: stamped(row.name, stamp) };
  });

/**
 * Each file keeps its name.
 * @template {Partial<Project>} P
 * @param {P} project
 * @param {(attachment: ReturnType<typeof attachmentsOf>[number]) => string | null} idOf
 * @returns {P}
 */
const withAttachmentIds = (project, idOf) => ({
  ...project,
  ...Object.fromEntries(
    attachmentsOf(project)
      .filter((row) => idOf(row) !== row.id)
      .map((row) => [row.field, { id: idOf(row), stamp: row.stamp }]),
  ),
});

/** @type {(file: Attached, name: string) => { id: string | null, stamp: string, name: string }} */
function kept({ id, stamp = stampOf(id ?? "") }, name) {
  return { id, stamp, name: stamped(name, stamp) };
}

/**
 * The logs and their fit, each with its name in the zip. No tag names them.
 * @param {Project} project
 */
export const keptFilesOf = ({ logs, fit }) => [
  ...logs.map((log) => kept(log, "log.csv")),
  ...(fit ? [kept(fit, "fit.json")] : []),
];

/** @type {(project: Project, idOf: (file: ReturnType<typeof kept>) => string | null) => Project} */
export function withKeptIds(project, idOf) {
  const files = keptFilesOf(project);
  if (files.every((file) => idOf(file) === file.id)) return project;
  const found = files.map((file) => ({ id: idOf(file), stamp: file.stamp }));
  const logs = project.logs.map((log, i) => ({ ...log, ...found[i] }));
  return { ...project, logs, fit: found[logs.length] ?? null };
}

/**
 * The ids of all stored files that a project needs.
 * @param {Project} project
 */
export const storedIdsOf = (project) =>
  [
    project.photo,
    project.ownRig,
    ...attachmentsOf(project),
    ...keptFilesOf(project),
    ...(project.source?.files ?? []),
  ]
    .map((file) => file?.id)
    .filter((id) => typeof id === "string");

/**
 * The project as it is where only some of its stored files are at hand. It awaits the others.
 * @param {Project} project
 * @param {(id: string | null) => unknown} isStored
 * @returns {Project}
 */
export function withStoredFiles(project, isStored) {
  const { photo, ownRig, source } = project;
  const checked = (/** @type {{ id: string | null }} */ { id }) => (isStored(id) ? id : null);
  return {
    ...withKeptIds(withAttachmentIds(project, checked), checked),
    photo: photo && { ...photo, id: checked(photo) },
    ownRig: ownRig && checked(ownRig) ? ownRig : null,
    source: source?.files.every(checked) ? source : null,
  };
}
