// The photo enlarged round a handle, where neither a finger nor the screen's edge hides it.
import { vector } from "furiko/camera";
import { html } from "lit-html";
import { ref } from "lit-html/directives/ref.js";

/** @import { Pixel, Size } from "furiko/camera" */

const { clamp } = vector;

/** CSS pixels. The gap clears a finger. */
const [DIAMETER, GAP] = [132, 34];
const ZOOM = 3.5;

/**
 * @param {HTMLImageElement} image The photo, as it lies on the page.
 * @param {Size} photo
 * @param {Pixel} pixel
 * @param {import("./types.js").Line[]} lines
 */
export function magnifier(image, photo, pixel, lines) {
  const box = image.getBoundingClientRect();
  const shown = box.width / photo.width;
  const [x, y] = [box.left + pixel.x * shown, box.top + pixel.y * shown];
  const aside = y > DIAMETER + GAP ? 0 : (x > innerWidth / 2 ? -1 : 1) * (DIAMETER / 2 + GAP);
  const left = clamp(
    x - DIAMETER / 2 + aside,
    2,
    document.documentElement.clientWidth - DIAMETER - 2,
  );
  const style = `left: ${left}px; top: ${Math.max(2, y - DIAMETER - GAP)}px`;
  const zoom = Math.max(1, ZOOM * shown);

  /** @param {Element} [canvas] */
  function paint(canvas) {
    if (!(canvas instanceof HTMLCanvasElement) || !image.naturalWidth) return;
    canvas.width = canvas.height = Math.round(DIAMETER * devicePixelRatio);
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(DIAMETER / 2, DIAMETER / 2);
    context.drawImage(
      image,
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
  return html`<canvas class="magnifier" aria-hidden="true" .style=${style} ${ref(paint)}></canvas>`;
}

/**
 * Outlined, to show on any photo.
 * @type {(context: CanvasRenderingContext2D, path: Path2D, colour: string) => void}
 */
function stroke(context, path, colour) {
  Object.assign(context, { strokeStyle: "#0008", lineWidth: 2.5 }).stroke(path);
  Object.assign(context, { strokeStyle: colour, lineWidth: 1 }).stroke(path);
}
