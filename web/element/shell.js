// The shadow tree: the stage, and the few controls and words around it.
import { Layout } from "./layout.js";
import { make, setText } from "./make.js";
import { Poster } from "./poster.js";

/** @import { Rect } from "../scene/crop.js" */
/** @import { Pixel } from "../scene/projection.js" */
/** @import { Words } from "./words.js" */

/** CSS pixels. A stage that is no wider or no taller has small controls, and no hint. */
const SMALL = { width: 240, height: 130 };
/** CSS pixels, as in styles.js. */
const HINT_MARGIN = 12;

export class Shell {
  canvas = make("canvas", { width: "0", height: "0", "aria-hidden": "true" });
  stage = make(
    "div",
    { class: "stage", role: "application", tabindex: "0", "aria-describedby": "description" },
    this.canvas,
  );
  pauseButton = make("button", { class: "pause", type: "button" });
  resetButton = make("button", { class: "reset", type: "button" });
  probes = make("div", { class: "probes unseen" });
  #description = make("p", { id: "description", hidden: "" });
  #hint = make("p", { class: "hint", "aria-hidden": "true" });
  #caption = make("p", { class: "caption", part: "caption", hidden: "" });
  #failureText = make("p");
  #failure = make("div", { class: "failure", hidden: "" }, this.#failureText, this.resetButton);
  #announcement = make("div", { class: "unseen", role: "status" });
  #ui = make(
    "div",
    { class: "ui" },
    this.stage,
    make("div", { class: "ring" }),
    this.#description,
    this.#caption,
    this.#hint,
    this.pauseButton,
    this.#failure,
    this.#announcement,
    this.probes,
  );

  /** @param {HTMLElement} host */
  constructor(host) {
    this.layout = new Layout(host, this.#ui);
    this.poster = new Poster(host, this.layout);
    // The element may lie inside a link or a label.
    for (const control of [this.pauseButton, this.#failure]) {
      control.addEventListener("click", (event) => event.preventDefault());
    }
  }

  /**
   * @param {boolean} running Whether the scene shows.
   * @param {boolean} covers Whether it hides the host's children.
   */
  reveal(running, covers = running) {
    this.#ui.classList.toggle("running", running);
    this.layout.slot.classList.toggle("covered", covers);
  }

  /** @param {HTMLCanvasElement | undefined} picture What paper shows in the stage's place. */
  print(picture) {
    this.stage.querySelector(".print")?.remove();
    this.stage.classList.toggle("printing", Boolean(picture));
    if (picture) this.stage.appendChild(picture).className = "print";
  }

  /**
   * @param {Words} words
   * @param {object} status
   * @param {string} status.label
   * @param {string} [status.recording] Describes it.
   * @param {boolean} status.hasControls
   * @param {boolean} status.paused
   * @param {boolean} status.used Whether the visitor has tried it.
   * @param {number} [status.chosen] The part that the keyboard acts on, while it has focus.
   * @param {string} status.failure
   * @param {Rect | null} status.base Where the rig stands on the stage; null if it does not show.
   * @param {Rect | null} status.bounds All that the rig can reach.
   */
  show(words, { label, recording, hasControls, paused, used, chosen, failure, base, bounds }) {
    const { offsetWidth: width, offsetHeight: height } = this.stage;
    const small = width <= SMALL.width || height <= SMALL.height;
    const usesKeys = chosen !== undefined;
    this.stage.setAttribute("aria-label", label || words.name);
    const description = [words.about, recording, words.keys, hasControls && words.pauseKey];
    setText(this.#description, description.filter(Boolean).join(" "));
    this.#hint.hidden = !(hasControls || usesKeys) || Boolean(failure) || !base || small;
    const keyHint = usesKeys && `${words.part(chosen)}: ${words.keyHint}`;
    if (base && (keyHint || !used)) this.#placeHint(keyHint ? [keyHint] : words.hints, base);
    this.pauseButton.hidden = !hasControls || (small && Boolean(failure));
    this.pauseButton.title = paused ? words.play : words.pause;
    this.pauseButton.setAttribute("aria-label", this.pauseButton.title);
    for (const [name, on] of Object.entries({ paused, used, small, keys: usesKeys })) {
      this.#ui.classList.toggle(name, on);
    }
    // The hint has the left corner, where there is one.
    const isLeftFreer = bounds && bounds.left > width - bounds.left - bounds.width + 1;
    this.pauseButton.classList.toggle("left", Boolean(small && isLeftFreer));
    this.#failure.hidden = !failure;
    setText(this.#failureText, failure);
    setText(this.resetButton, words.reset);
  }

  /**
   * Shows the first wording that leaves the rig's base clear, or else the last one, at the top.
   * @param {string[]} wordings
   * @param {Rect} base
   */
  #placeHint(wordings, base) {
    const hint = this.#hint;
    const height = this.stage.offsetHeight;
    hint.classList.remove("high");
    const fits = wordings.some((wording) => {
      setText(hint, wording);
      const [right, top] = [
        HINT_MARGIN + hint.offsetWidth,
        height - HINT_MARGIN - hint.offsetHeight,
      ];
      return right < base.left || top > base.top + base.height;
    });
    hint.classList.toggle("high", !fits);
    // A narrow stage wraps the caption, and an empty one will have a line.
    hint.style.setProperty("--caption", `${this.#caption.offsetHeight || 30}px`);
  }

  /** @param {string} text Empty for none. */
  caption(text) {
    setText(this.#caption, text);
    if (this.#caption.hidden !== !text) this.#caption.hidden = !text;
  }

  /** @param {string} text For screen readers. A new node, so that a repeat is read out again. */
  announce(text) {
    this.#announcement.replaceChildren(text);
  }

  /**
   * @param {Pixel} pixel
   * @param {number} size 1 for a nudge.
   * @param {boolean} calm Only fade, for a visitor who prefers little motion.
   */
  ripple({ x, y }, size, calm) {
    const ripple = this.stage.appendChild(make("div", { class: "ripple" }));
    Object.assign(ripple.style, { left: `${x}px`, top: `${y}px` });
    const keyframes = { opacity: [1, 0.9, 0], scale: [calm ? size : size / 5, size] };
    const animation = ripple.animate(keyframes, { duration: 550, easing: "ease-out" });
    animation.onfinish = animation.oncancel = () => ripple.remove();
  }
}
