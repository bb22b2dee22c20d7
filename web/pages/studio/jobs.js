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

/**
 * Keeps a field of the store's `ui` the outcome of the job that the project now calls for.
 * @param {import("./model/store.js").Store} store
 * @param {"trial" | "match"} field
 * @param {() => { key: string, run: (signal: AbortSignal, onNews: (outcome: any) => void) => Promise<unknown> } | null} wanted
 *   Jobs with one key have one outcome.
 */
export function followJob(store, field, wanted) {
  /** So that Undo needs no new run. @type {Map<unknown, unknown>} */
  const outcomes = new Map();
  let stopper = new AbortController();

  function follow() {
    const [job, shown] = [wanted(), store.ui[field]];
    const [key, earlier] = [job?.key, shown?.outcome ?? shown?.earlier];
    if (key === shown?.key) return;
    stopper.abort();
    const { signal } = (stopper = new AbortController());
    /** @param {{ outcome?: unknown, error?: unknown }} news */
    const tell = (news) => signal.aborted || store.show({ [field]: { key, earlier, ...news } });
    tell({ outcome: outcomes.get(key) });
    if (!job || outcomes.has(key)) return;
    job
      .run(signal, (outcome) => tell({ outcome }))
      .then(
        (outcome) => (outcomes.set(key, outcome), tell({ outcome })),
        (error) => tell({ error }),
      );
  }
  store.subscribe(follow);
  follow();
}
