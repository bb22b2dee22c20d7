// What stands in the element's place while it does not run: a picture, and one line.
import { LAYER } from "./layout.js";
import { make, makeSvg } from "./make.js";
import { wordsFor } from "./words.js";

/** @import { Layout } from "./layout.js" */

/** Takes the size of the other layers, and adds none. */
const FILLING = `${LAYER} width: 0; height: 0; min-width: 100%; min-height: 100%;`;

/** The rig's stand and its two rods, upright: outline, colour and width. */
const STILL = [
  ["M62 72h36M80 72V46M66 44l28 4", "currentColor", "3"],
  ["M66 44V10", "var(--furiko-rod1, #d9482b)", "2"],
  ["M94 48V30", "var(--furiko-rod2, #1f78c8)", "2"],
];

const drawStill = () =>
  makeSvg(
    "svg",
    { viewBox: "0 0 160 100", "aria-hidden": "true", style: FILLING },
    ...STILL.map(([d, colour, width]) =>
      makeSvg("path", {
        d,
        style: `stroke: ${colour}; stroke-width: ${width}; stroke-linecap: round`,
      }),
    ),
  );

export class Poster {
  /** @type {Element[]} */
  #nodes = [];
  #host;
  #layout;

  /**
   * @param {HTMLElement} host
   * @param {Layout} layout
   */
  constructor(host, layout) {
    this.#host = host;
    this.#layout = layout;
  }

  /**
   * The host's children show; failing those, the photo; failing that, a drawing.
   * @param {"loading" | "didNotLoad" | "cannotRun"} status
   * @param {string} [reason]
   */
  show(status, reason = "") {
    this.hide();
    const { box, showsPicture } = this.#layout;
    const text = `${wordsFor(this.#host)[status]}\n${reason}`.trim();
    const style = `${LAYER} place-self: end start; margin: 12px; padding: 6px 12px;
      border-radius: 15px; font: 500 13px/1.35 system-ui, sans-serif; text-align: start;
      background: #16181cd0; color: #fff; overflow-wrap: anywhere; overflow: auto;
      white-space: pre-line; box-sizing: border-box; max-height: calc(100% - 24px)`;
    this.#nodes = [box.appendChild(make("p", { class: "poster", style }, text))];
    if (showsPicture || this.#host.innerText?.trim()) return;

    const still = box.insertBefore(drawStill(), box.firstChild);
    const photo = make("img", { alt: "", style: `${FILLING} object-fit: cover` });
    const src = this.#host.getAttribute("photo")?.trim();
    if (src) Object.assign(photo, { src, onload: () => still.replaceWith(photo) });
    this.#nodes.push(still, photo);
  }

  hide() {
    for (const node of this.#nodes.splice(0)) node.remove();
  }
}
