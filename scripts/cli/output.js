const ignore = () => {};

/**
 * Waits until the text is taken, so that a slow reader slows the writer down.
 * @param {import("node:stream").Writable} output
 * @param {string} text
 * @returns {Promise<boolean>} False once the reader has left, as `head` does.
 */
export function write(output, text) {
  // The write's callback gets the error too. Unheard, the event would end the process.
  output.off("error", ignore).on("error", ignore);
  return new Promise((resolve, reject) => {
    output.write(text, (/** @type {NodeJS.ErrnoException | null | undefined} */ cause) => {
      if (!cause || cause.code === "EPIPE") resolve(!cause);
      else reject(new Error(`cannot write the output: ${cause.message}`, { cause }));
    });
  });
}
