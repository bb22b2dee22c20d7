import { InputError } from "furiko/camera";
import { fileUrl } from "../common/site.js";

/** @typedef {typeof import("./worker.js").TASKS} Tasks */

/**
 * Runs a task in a worker of its own, which gives all its memory back when it ends.
 * @template {keyof Tasks} Name
 * @param {Name} task
 * @param {Parameters<Tasks[Name]>[0]} input
 * @param {AbortSignal} signal Stops it at once, with the error "cancelled".
 * @param {(progress: any) => void} [onProgress]
 * @returns {Promise<Awaited<ReturnType<Tasks[Name]>>>}
 */
export function runJob(task, input, signal, onProgress) {
  if (signal.aborted) return Promise.reject(new InputError("cancelled"));
  const worker = new Worker(fileUrl("pages/studio-worker.js"), { type: "module" });
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(new InputError("cancelled")));
    worker.addEventListener("error", () => reject(new InputError("no-scripts")));
    worker.addEventListener("message", ({ data: { progress, result, error } }) => {
      if (progress) onProgress?.(progress);
      else if (!error) resolve(result);
      else if (error.code) reject(new InputError(error.code, undefined, error.details));
      else reject(new Error(error.message));
    });
    worker.postMessage({ task, input });
  }).finally(() => worker.terminate());
}
