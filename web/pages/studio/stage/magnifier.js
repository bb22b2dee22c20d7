import { vector } from "furiko/camera";

/** @import { Pixel, Size } from "furiko/camera" */
/** @import { Line } from "./overlays.js" */

const { clamp } = vector;

/** CSS pixels. The gap clears a finger. */
const [DIAMETER, GAP] = [132, 34];
const ZOOM = 3.5;

/** Shows the photo enlarged round a handle, where neither a finger nor the screen's edge hides it. */
export class Magnifier {
  #canvas;
  #image;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLImageElement} image The photo, as it lies on the page.
   */
  constructor(canvas, image) {
    this.#canvas = canvas;
    this.#image = image;
  }

  hide() {
    this.#canvas.hidden = true;
  }

  /**
   * @param {Size} photo
   * @param {Pixel} pixel
   * @param {Line[]} lines
   */
  show(photo, pixel, lines) {
    const canvas = this.#canvas;
    const context = canvas.getContext("2d");
    if (!context || !this.#image.naturalWidth) return;
    const box = this.#image.getBoundingClientRect();
    const shown = box.width / photo.width;
    const [x, y] = [box.left + pixel.x * shown, box.top + pixel.y * shown];
    const fitsAbove = y > DIAMETER + GAP;
    const aside = (x > innerWidth / 2 ? -1 : 1) * (DIAMETER / 2 + GAP);
    const left = x - DIAMETER / 2 + (fitsAbove ? 0 : aside);
    canvas.style.left = `${clamp(left, 2, document.documentElement.clientWidth - DIAMETER - 2)}px`;
    canvas.style.top = `${Math.max(2, y - DIAMETER - GAP)}px`;
    canvas.hidden = false;

    canvas.width = canvas.height = Math.round(DIAMETER * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(DIAMETER / 2, DIAMETER / 2);
    const zoom = Math.max(1, ZOOM * shown);
    context.drawImage(
      this.#image,
      -pixel.x * zoom,
      -pixel.y * zoom,
      photo.width * zoom,
      photo.height * zoom,
    );

    const marks = new Path2D();
    for (const { points, isClosed } of lines.filter(({ kind }) => kind.startsWith("mark"))) {
      points.forEach((point, i) =>
        marks[i ? "lineTo" : "moveTo"]((point.x - pixel.x) * zoom, (point.y - pixel.y) * zoom),
      );
      if (isClosed) marks.closePath();
    }
    stroke(context, marks, "#ffb02e");
    stroke(context, new Path2D("M-14 0H-4M4 0H14M0-14V-4M0 4V14"), "#fff");
  }
}

/**
 * Outlined, to show on any photo.
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} colour
 */
function stroke(context, path, colour) {
  Object.assign(context, { strokeStyle: "#0008", lineWidth: 2.5 }).stroke(path);
  Object.assign(context, { strokeStyle: colour, lineWidth: 1 }).stroke(path);
}
