// The worker's tasks on logs.
import { InputError } from "furiko/camera";
import { fitRig, makeRecording, matchColumns } from "furiko/fit";

/** @import { Columns } from "furiko/fit" */
/** @import { RigFile } from "furiko/import" */
/** @import { Fit, Stretch } from "./model/logs.js" */
/** @typedef {{ name: string, bytes: Uint8Array }[]} Logs */

/**
 * Those of the user's choices that suit this rig and these logs.
 * @type {(columns: Columns, file: RigFile, headers: string[]) => Columns}
 */
function columnsFor({ time, joints, inputs }, { bodies, motors }, headers) {
  /** @type {(group: string, chosen: object | undefined, names: unknown[]) => object | false} */
  function kept(group, chosen = {}, names) {
    const entries = Object.entries(chosen).filter(
      ([name, header]) => names.includes(name) && (header === null || headers.includes(header)),
    );
    // An empty group of inputs would say that the log is of a free swing.
    return entries.length > 0 && { [group]: Object.fromEntries(entries) };
  }
  return {
    ...(time && headers.includes(time) && { time }),
    ...kept(
      "joints",
      joints,
      bodies.map(({ joint }) => joint?.name),
    ),
    ...kept(
      "inputs",
      inputs,
      motors.map(({ joint }) => joint),
    ),
  };
}

/**
 * The fit's errors have codes of their own.
 * @template T
 * @param {() => T | Promise<T>} act
 */
async function refusing(act) {
  try {
    return await act();
  } catch (error) {
    const { code, time, values = { time: Number(time?.toFixed(1)) }, message } = Object(error);
    throw new InputError("log", undefined, { code, values, text: message });
  }
}

/** @type {(logs: Logs, request: { file: RigFile, columns: Columns }) => Promise<ReturnType<typeof matchColumns>>} */
export const match = (logs, { file, columns }) =>
  refusing(() => {
    const found = matchColumns(file, logs);
    const chosen = columnsFor(columns, file, found.headers);
    return Object.keys(chosen).length > 0 ? matchColumns(file, logs, chosen) : found;
  });

/** @type {(logs: Logs, request: { file: RigFile, columns: Columns }, onProgress: (progress: unknown) => void) => Promise<Fit>} */
export const fit = (logs, { file, columns }, onProgress) =>
  refusing(() => fitRig(file, logs, columns, { onProgress }));

/** @type {(logs: Logs, request: { fit: Fit, stretch: Stretch }) => Promise<object>} */
export const record = (logs, { fit, stretch }) => refusing(() => makeRecording(fit, logs, stretch));
