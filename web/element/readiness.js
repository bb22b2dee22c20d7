/** The promise behind `ready`, which starts over whenever there is something new to wait for. */
export class Readiness {
  pending = false;
  promise = Promise.resolve();
  #resolve = () => {};
  /** @type {(error: unknown) => void} */
  #reject = () => {};

  renew() {
    if (this.pending) return;
    this.pending = true;
    this.promise = new Promise((resolve, reject) => {
      [this.#resolve, this.#reject] = [resolve, reject];
    });
    // Most pages never look at it, and should not get an unhandled rejection.
    this.promise.catch(() => {});
  }

  /** @param {unknown} [error] */
  settle(error) {
    this.pending = false;
    if (error) this.#reject(error);
    else this.#resolve();
  }
}
