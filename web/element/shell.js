// The shadow tree: the stage, and the few controls and words around it.
import { styleSheet } from "./styles.js";

/** @import { Pixel } from "../camera/projection.js" */
/** @import { Words } from "./words.js" */

/**
 * Built node by node, since pages with Trusted Types forbid `innerHTML`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Node[]} children
 */
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @type {(element: HTMLElement, text: string) => void} */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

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
  #caption = make("p", { class: "caption", hidden: "" });
  #failureText = make("p");
  #failure = make("div", { class: "failure", hidden: "" }, this.#failureText, this.resetButton);
  #announcement = make("div", { class: "unseen", role: "status" });
  #slot = make("slot");
  #ui = make(
    "div",
    { class: "ui" },
    this.stage,
    make("div", { class: "ring" }),
    this.#description,
    this.#hint,
    this.#caption,
    this.pauseButton,
    this.#failure,
    this.#announcement,
    this.probes,
  );
  #sizer = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  #host;
  #root;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#host = host;
    this.#root = host.attachShadow({ mode: "open", delegatesFocus: true });
    // A replaced element gives a default size that yields to the page in any kind of parent.
    const sizer = { class: "sizer", width: "640", height: "400", viewBox: "0 0 16 10" };
    for (const [name, value] of Object.entries(sizer)) this.#sizer.setAttribute(name, value);
    this.#sizer.ariaHidden = "true";
    this.#root.append(this.#slot, this.#sizer, this.#ui);
    this.#slot.addEventListener("slotchange", () => this.#chooseSizer());
  }

  /** An `<img>` child stays in the flow and gives the size, so nothing moves when the script comes. */
  #chooseSizer() {
    const image = this.#host.querySelector("img");
    this.#sizer.toggleAttribute("hidden", Boolean(image));
    return image;
  }

  /** Call when the host is in a document. */
  dress() {
    const [host, root] = [this.#host, this.#root];
    const image = this.#chooseSizer();
    if (root.adoptedStyleSheets.length) return;
    const pageGivesNoSize = image && getComputedStyle(host).display === "inline";
    root.adoptedStyleSheets = [styleSheet(host.ownerDocument, "scene")];
    if (pageGivesNoSize && image.offsetWidth > 0 && image.offsetWidth < host.clientWidth - 1) {
      root.adoptedStyleSheets = [
        ...root.adoptedStyleSheets,
        styleSheet(host.ownerDocument, "snug"),
      ];
    }
  }

  /** @param {boolean} running Whether the scene shows, or the host's children. */
  reveal(running) {
    this.#slot.classList.toggle("running", running);
  }

  /**
   * @param {Words} words
   * @param {object} status
   * @param {string} status.rig
   * @param {string} status.label
   * @param {boolean} status.hasControls
   * @param {boolean} status.paused
   * @param {boolean} status.used Whether the visitor has tried it.
   * @param {number} [status.chosen] The part that the keyboard acts on, while it has focus.
   * @param {string} status.failure
   */
  show(words, { rig, label, hasControls, paused, used, chosen, failure }) {
    const usesKeys = chosen !== undefined;
    this.stage.setAttribute("aria-label", label || words.name);
    const description = [words.rigs[rig], words.keys, hasControls && words.pauseKey];
    setText(this.#description, description.filter(Boolean).join(" "));
    setText(this.#hint, usesKeys ? `${words.part(chosen)}: ${words.keyHint}` : words.hint);
    this.#hint.hidden = !(hasControls || usesKeys) || Boolean(failure);
    this.pauseButton.hidden = !hasControls;
    this.pauseButton.title = paused ? words.play : words.pause;
    this.pauseButton.setAttribute("aria-label", this.pauseButton.title);
    for (const [name, on] of Object.entries({ paused, used, keys: usesKeys })) {
      this.#ui.classList.toggle(name, on);
    }
    this.#failure.hidden = !failure;
    setText(this.#failureText, failure);
    setText(this.resetButton, words.reset);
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
