/** Calls back once a frame for as long as there is work and the element can be seen. */
export class FrameLoop {
  #request = 0;
  /** @type {number | undefined} */
  #lastTime;
  #onScreen = false;
  #onFrame;

  /**
   * @param {Element} element
   * @param {(elapsed: number) => boolean} onFrame Gets the seconds since the last frame, or 0
   *   after a break, and returns whether it wants another.
   * @param {() => void} onShown Called when it comes on screen.
   * @param {AbortSignal} signal
   */
  constructor(element, onFrame, onShown, signal) {
    this.#onFrame = onFrame;
    const observer = new IntersectionObserver((entries) => {
      this.#onScreen = entries[entries.length - 1].isIntersecting;
      if (this.#onScreen) onShown();
      this.wake();
    });
    observer.observe(element);
    document.addEventListener("visibilitychange", () => this.wake(), { signal });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      this.#onScreen = false;
      this.wake();
    });
  }

  get visible() {
    return this.#onScreen && !document.hidden;
  }

  /** Asks for a frame, if one could be seen. */
  wake() {
    if (this.visible) {
      this.#request ||= requestAnimationFrame(this.#frame);
    } else {
      cancelAnimationFrame(this.#request);
      [this.#request, this.#lastTime] = [0, undefined];
    }
  }

  #frame = (/** @type {number} */ time) => {
    const elapsed = Math.max(0, time - (this.#lastTime ?? time)) / 1000;
    [this.#request, this.#lastTime] = [0, time];
    if (this.#onFrame(elapsed)) this.wake();
    else this.#lastTime = undefined;
  };
}
