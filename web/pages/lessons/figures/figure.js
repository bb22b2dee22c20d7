import { make } from "../../common/make.js";
import { words } from "../words/index.js";

/** @import { Surroundings } from "../types.js" */
/** @import { Box, Pen } from "./drawing.js" */
/** @import { Theme } from "./theme.js" */

/** A captioned card around a picture, which knows its size and whether it can be seen. */
export class Figure {
  width = 0;
  height = 0;
  isVisible = false;

  /**
   * @param {Surroundings} surroundings
   * @param {string} key Of its caption. With ".about" it is the key of its description.
   * @param {string} className
   */
  constructor({ invalidate, signal }, key, className) {
    this.key = key;
    this.caption = words("figcaption", key);
    this.image = make("div", { role: "img", "data-i18n-aria-label": `${key}.about` });
    this.frame = make("div", { class: "frame" }, this.image);
    this.element = make(
      "figure",
      { class: className, "data-figure": key },
      this.caption,
      this.frame,
    );

    const sizes = new ResizeObserver(([{ contentRect }]) => {
      [this.width, this.height] = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
      invalidate();
    });
    const sights = new IntersectionObserver(
      (entries) => {
        this.isVisible = entries[entries.length - 1].isIntersecting;
        invalidate();
      },
      { rootMargin: "50% 0px" },
    );
    for (const observer of [sizes, sights]) {
      observer.observe(this.frame);
      signal.addEventListener("abort", () => observer.disconnect());
    }
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", invalidate, { signal });
  }
}

/** A figure that is drawn by hand on a canvas. */
export class Panel extends Figure {
  #canvas = this.image.appendChild(make("canvas"));

  /**
   * @param {Theme} theme
   * @param {(pen: Pen, box: Box) => void} paint In CSS pixels. Not called while out of sight.
   */
  draw(theme, paint) {
    const { width, height } = this;
    if (!this.isVisible || !width || !height) return;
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
    paint({ context, theme }, { left: 0, top: 0, width, height });
  }
}

/**
 * The mark beside a series' name.
 * @param {number | "text" | "muted"} colour An index into the theme's series, or a token.
 * @param {import("./plot-marks.js").Series["look"]} [look]
 */
export function swatch(colour, look = "line") {
  const mark = make("i", { class: `swatch ${look}`, "aria-hidden": "true" });
  mark.style.color = `var(--${typeof colour === "number" ? `series${colour}` : colour})`;
  return mark;
}
