import { runPaced } from "furiko/export";
import { redraw } from "../../common/view.js";

/**
 * Gives a function that does long work between frames, and then redraws the page. New work ends the
 * old, as does the signal.
 * @param {AbortSignal} signal
 */
export function latestWork(signal) {
  let current = new AbortController();
  signal.addEventListener("abort", () => current.abort());
  return (/** @type {Generator<unknown, void>} */ work) => {
    current.abort();
    current = new AbortController();
    runPaced(work, current.signal).then(redraw, (error) => {
      if (error.name !== "AbortError") throw error;
    });
  };
}

/**
 * Gives a function for a template to ask. It has no answer until the work for that question is
 * done, so an answer never shows beside another question's settings.
 * @param {AbortSignal} signal
 */
export function latestAnswer(signal) {
  const inBackground = latestWork(signal);
  /** @type {{ question: unknown, answer?: any } | undefined} */
  let latest;
  /** @type {<T>(question: unknown, work: () => Generator<unknown, T>) => T | undefined} */
  return (question, work) => {
    if (!latest || latest.question !== question) {
      const asked = (latest = { question, answer: /** @type {any} */ (undefined) });
      inBackground(
        (function* () {
          asked.answer = yield* work();
        })(),
      );
    }
    return latest.answer;
  };
}
