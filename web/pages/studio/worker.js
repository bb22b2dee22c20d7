// dist/pages/studio-worker.js: the work that would freeze the page. jobs.js is its other end.
import { InputError } from "furiko/camera";
import { loadEngine } from "furiko/engine";
import { runTrial } from "./model/trial.js";

/** @import { Brought } from "./opening/brought.js" */
/** @import { Fit, Stretch } from "./model/logs.js" */
/** @typedef {{ logs: File[], file: Fit["rig"], columns: import("furiko/fit").Columns }} Fitting */

/** @param {Blob} file */
function read(file) {
  try {
    return new Uint8Array(new (Reflect.get(self, "FileReaderSync"))().readAsArrayBuffer(file));
  } catch {
    throw new InputError("unreadable");
  }
}

const lacking = () => Promise.reject(new InputError("no-scripts"));
const loadReader = () => import("./opening/model-reading.js").catch(lacking);
const loadFit = () => import("./log-work.js").catch(lacking);

/** @param {{ logs: File[] }} request */
const logsIn = ({ logs }) => logs.map((file) => ({ name: file.name, bytes: read(file) }));

/** @param {unknown} progress */
const report = (progress) => postMessage({ progress });

/** As a file from Unix that anyone may read. Info-ZIP takes any other's name to be in a DOS code page. */
const AS_FROM_UNIX = { os: 3, attrs: 0o100644 * 2 ** 16 };

export const TASKS = {
  /** @param {{ path: string, blob: Blob }[]} files */
  async zip(files) {
    const { zipSync } = await import("fflate").catch(lacking);
    const entries = Object.fromEntries(files.map(({ path, blob }) => [path, read(blob)]));
    return new Blob([zipSync(entries, AS_FROM_UNIX)], { type: "application/zip" });
  },
  /** @param {Brought[]} files */
  findModels: async (files) => (await loadReader()).modelsAmong(files, read),
  /** @param {import("./opening/model-reading.js").Request<File>} request */
  readModel: async (request) => (await loadReader()).readModel(request, read, report),
  /** @param {import("./model/trial.js").Trial} trial */
  trial: async (trial) => runTrial(await loadEngine({ builtIn: false }), trial, report),
  /** @param {Fitting} request */
  matchColumns: async (request) => (await loadFit()).match(logsIn(request), request),
  /** @param {Fitting} request */
  fit: async (request) => (await loadFit()).fit(logsIn(request), request, report),
  /** @param {{ logs: File[], fit: Fit, stretch: Stretch }} request */
  record: async (request) => (await loadFit()).record(logsIn(request), request),
};

addEventListener("message", async ({ data: { task, input } }) => {
  try {
    postMessage({ result: await Reflect.get(TASKS, task)(input) });
  } catch (error) {
    const { code, message, details } = Object(error);
    postMessage({ error: error instanceof InputError ? { code, details } : { message } });
  }
});
