import { setText } from "../common/make.js";
import { find } from "./dom.js";
import { translate } from "./messages.js";

/** @typedef {"seconds" | "effort"} Figure */

/** One side of the race: a scene, its stopwatch and its effort. */
export class Lane {
  /** @type {Record<Figure, number> | null} Of the swing-up since the last disturbance. */
  result = null;
  #root;
  #startTime = 0;
  #seconds = 0;
  /** The engine's last result before the disturbance, which is not this race's. */
  #stale = "null";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    /** @type {import("./dom.js").Scene} */
    this.scene = find("furiko-scene", root);
  }

  restart() {
    const { simulation } = this.scene;
    this.#startTime = simulation?.time ?? 0;
    this.#seconds = 0;
    this.#stale = JSON.stringify(simulation?.lastSwingUp ?? null);
    this.result = null;
  }

  measure() {
    const { simulation } = this.scene;
    if (!simulation) return;
    const { lastSwingUp, mode, time } = simulation;
    if (mode === "held") this.#startTime = time;
    // The engine confirms a swing-up a second after it settles; the stopwatch waits for that.
    if (mode !== "balancing") this.#seconds = time - this.#startTime;
    this.result = JSON.stringify(lastSwingUp) === this.#stale ? null : lastSwingUp;
  }

  /** @param {Lane} rival */
  show(rival) {
    const { result } = this;
    const texts = {
      seconds: (result?.seconds ?? this.#seconds).toFixed(1),
      effort: result ? result.effort.toFixed(0) : "–",
    };
    for (const figure of /** @type {Figure[]} */ (["seconds", "effort"])) {
      const cell = find(`[data-figure="${figure}"]`, this.#root);
      setText(cell, texts[figure]);
      const toBeat = rival.result?.[figure] ?? (figure === "seconds" ? Infinity : 0);
      cell.classList.toggle("best", Boolean(result && result[figure] < toBeat));
    }
    const mode = this.scene.simulation?.mode;
    const label = find(".mode", this.#root);
    if (!mode) return;
    if (label.dataset.mode !== mode) label.dataset.mode = mode;
    setText(label, translate(`mode.${mode}`));
  }
}
