// The small files that go with a scene besides its photo. A row of ATTACHMENTS is enough to get a
// file into the draft, the zip, the tag and the iframe, and back out of each.
import { foregroundFileOf } from "./things.js";

/** @import { Project } from "./project.js" */

/** @typedef {{ id: string | null }} Attached The stored file's id: null while a tag awaits it. */
/** @typedef {Record<string, string | undefined>} Addresses By attribute. */

/**
 * The element's attribute that holds the file's address, the project's field that holds an
 * `Attached` or null, and the file's name in the zip. With `jsonOf`, the project itself holds what
 * the file says, and nothing is stored under an id.
 * @type {{ attribute: string, field: keyof Project, name: string, type: string,
 *   jsonOf?: (project: Partial<Project>) => unknown }[]}
 */
export const ATTACHMENTS = [
  { attribute: "rig", field: "rigFile", name: "rig.json", type: "application/json" },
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
 * The rows of those that a project has or awaits, each with its id.
 * @param {Partial<Project>} project
 */
export const attachmentsOf = (project) =>
  ATTACHMENTS.flatMap((row) => {
    const attached = /** @type {Attached | null | undefined} */ (project[row.field]);
    return attached ? [{ ...row, id: attached.id }] : [];
  });

/**
 * @template {Partial<Project>} P
 * @param {P} project
 * @param {(attachment: ReturnType<typeof attachmentsOf>[number]) => string | null} idOf
 * @returns {P}
 */
export const withAttachmentIds = (project, idOf) => ({
  ...project,
  ...Object.fromEntries(
    attachmentsOf(project).map((row) => [
      row.field,
      { ...Object(project[row.field]), id: idOf(row) },
    ]),
  ),
});
