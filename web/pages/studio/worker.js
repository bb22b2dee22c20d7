// dist/pages/studio-worker.js: the work that would freeze the page. jobs.js is its other end.
import { InputError } from "furiko/camera";
import { loadEngine } from "furiko/engine";
import { runTrial } from "./model/trial.js";

/** @import { Brought } from "./opening/brought.js" */

/** @param {File} file */
function read(file) {
  try {
    return new Uint8Array(new (Reflect.get(self, "FileReaderSync"))().readAsArrayBuffer(file));
  } catch {
    throw new InputError("unreadable");
  }
}

const loadReader = () =>
  import("./opening/model-reading.js").catch(() => Promise.reject(new InputError("no-scripts")));

/** @param {unknown} progress */
const report = (progress) => postMessage({ progress });

export const TASKS = {
  /** @param {Brought[]} files */
  findModels: async (files) => (await loadReader()).modelsAmong(files, read),
  /** @param {import("./opening/model-reading.js").Request<File>} request */
  readModel: async (request) => (await loadReader()).readModel(request, read, report),
  /** @param {import("./model/trial.js").Trial} trial */
  trial: async (trial) => runTrial(await loadEngine({ builtIn: false }), trial, report),
};

addEventListener("message", async ({ data: { task, input } }) => {
  try {
    postMessage({ result: await Reflect.get(TASKS, task)(input) });
  } catch (error) {
    const { code, message, details } = Object(error);
    postMessage({ error: error instanceof InputError ? { code, details } : { message } });
  }
});
