// A figure that is drawn by hand on a canvas.
import { html } from "lit-html";
import { Surface } from "./surface.js";

/** @import { Box, Pen } from "./drawing.js" */

/** @typedef {(pen: Pen, box: Box) => void} Painter In CSS pixels. */

/** @extends {Surface<Painter>} */
class PanelSurface extends Surface {
  #canvas = document.createElement("canvas");

  connectedCallback() {
    super.connectedCallback();
    this.append(this.#canvas);
  }

  /** @type {Surface<Painter>["paint"]} */
  paint(painter, theme, { width, height }) {
    const ratio = Math.min(devicePixelRatio, 2);
    const pixels = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    const canvas = this.#canvas;
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) {
      Object.assign(canvas, pixels);
      Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    }
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, width, height);
    painter({ context, theme }, { left: 0, top: 0, width, height });
  }
}
customElements.define("lesson-panel", PanelSurface);

/**
 * @param {{ title: string, about: string }} words
 * @param {Painter} painter
 * @param {{ look?: string, over?: unknown, below?: unknown }} [more] The figure's class, what lies
 *   over the canvas, and what follows it.
 */
export const panel = ({ title, about }, painter, { look = "plane", over, below } = {}) =>
  html`<figure class=${look}>
    <figcaption>${title}</figcaption>
    <div class="frame">
      <lesson-panel role="img" aria-label=${about} .content=${painter}></lesson-panel>${over}
    </div>
    ${below}
  </figure>`;
