/** Milliseconds of work between two turns of the page. */
const BUDGET = 12;

/** A message, unlike a timer, is not slowed down in a background tab. */
const nextMessage = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

/**
 * Runs long work on the page's own thread, in slices, so that the page stays responsive. A worker
 * is no option: it is refused from a file: address and under strict content security policies.
 * @template T
 * @param {Generator<unknown, T>} work Yields wherever it may be interrupted.
 * @param {AbortSignal} [signal] Ends the work, whose `finally` blocks run, and rejects.
 * @returns {Promise<T>}
 */
export async function runPaced(work, signal) {
  try {
    for (;;) {
      await nextMessage();
      const deadline = performance.now() + BUDGET;
      do {
        signal?.throwIfAborted();
        const step = work.next();
        if (step.done) return step.value;
      } while (performance.now() < deadline);
    }
  } finally {
    work.return(/** @type {T} */ (undefined));
  }
}
