// The lab's logs, the fit of the rig to them, and the recording that the tag plays.
import { motorsOf } from "./design.js";
import { withOwnRig } from "./rig-choice.js";

/** @import { Rig } from "furiko/engine" */
/** @import { Columns, FitReport } from "furiko/fit" */
/** @import { RigFile } from "furiko/import" */
/** @import { Tools } from "./design.js" */
/** @import { Project } from "./project.js" */

/** @typedef {import("./attachments.js").Attached & { name: string }} Log */
/** @typedef {{ rig: RigFile, report: FitReport }} Fit What a project's `fit` stores. */
/** @typedef {{ role: "time" | "joint" | "input", joint: string | null }} Role Of a column. */

/**
 * @typedef {object} Stretch
 * @property {number} log Its place among the logs.
 * @property {number} from s from that log's first row, as is `to`.
 * @property {number} to
 * @property {boolean} simulated The log is not that of a real machine.
 */

/** A fit speaks only of the logs and columns that it had. The recording stays. */
const UNFITTED = { fit: null, stretch: null };

/**
 * A log takes the place of an earlier one of its name.
 * @type {(project: Project, log: Log) => Project}
 */
export function withLog(project, log) {
  const { logs } = project;
  const index = logs.findIndex(({ name }) => name === log.name);
  return { ...project, ...UNFITTED, logs: index < 0 ? [...logs, log] : logs.with(index, log) };
}

/** @type {(project: Project, index: number) => Partial<Project>} */
export function withoutLog({ logs, photo }, index) {
  if (logs.length > 1) return { ...UNFITTED, logs: logs.toSpliced(index, 1) };
  return { ...UNFITTED, logs: [], columns: {}, step: photo ? "rig" : "photo" };
}

/**
 * @param {Project} project
 * @param {Role} role
 * @param {string | null} header Null for a motor that was off.
 * @returns {Partial<Project>}
 */
export function withColumn({ columns }, { role, joint }, header) {
  const group = role === "joint" ? "joints" : "inputs";
  const chosen =
    joint === null ? { time: header } : { [group]: { ...columns[group], [joint]: header } };
  return { ...UNFITTED, columns: /** @type {Columns} */ ({ ...columns, ...chosen }) };
}

/**
 * No typed sizes give the fitted numbers, so the rig is the lab's own from now on.
 * @type {(project: Project, fit: Fit, tools: Tools) => Promise<Project>}
 */
export async function withFittedRig(project, fit, tools) {
  const earlier = await tools.rigs.load(project);
  const next = await withOwnRig(project, fit.rig, motorsOf(project, earlier), tools);
  const { links } = await tools.rigs.load(next);
  // To import the model again would undo the fit.
  return { ...next, source: null, goal: `${links}` === `${earlier.links}` ? project.goal : null };
}

/** @param {RigFile | null} file */
const mechanicsOf = (file) =>
  JSON.stringify(
    file?.bodies.map(({ joint, mass, centre, inertia }) => [
      [joint?.damping ?? 0, joint?.friction ?? 0],
      [mass, centre, inertia],
    ]),
  );

/** A change of its motors leaves it the fitted rig. @type {(rig: Rig, fit: Fit) => boolean} */
export const isFitted = (rig, fit) => mechanicsOf(rig.file) === mechanicsOf(fit.rig);
