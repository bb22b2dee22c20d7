import { runPaced } from "furiko/export";

/**
 * Gives a function that does long work between frames. New work ends the old, as does the signal.
 * @param {AbortSignal} signal
 */
export function latestWork(signal) {
  let current = new AbortController();
  signal.addEventListener("abort", () => current.abort());
  return (/** @type {Generator<unknown, void>} */ work) => {
    current.abort();
    current = new AbortController();
    runPaced(work, current.signal).catch((error) => {
      if (error.name !== "AbortError") throw error;
    });
  };
}
