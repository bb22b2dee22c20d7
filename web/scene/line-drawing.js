// The rig as a line drawing on a 2D canvas, for devices without WebGL 2 or too slow for it. Faces
// are filled pixel by pixel with a depth buffer, and the edges that pass it are stroked over them.
import { cameraBasis, focalLengthFromFov, projectPoint } from "./projection.js";
import { add, dot, fromFrame, intoFrame, scale, subtract } from "../engine/geometry.js";
import { createContext, trace } from "./canvas.js";
import { cssColour, flatColour, isColoured, ownColour } from "./colour.js";
import { DepthBuffer } from "./depth-buffer.js";
import { edgeColour, thicknessOf } from "./edge-colour.js";
import { edgesOf, surfacesOf } from "./surface.js";

/** @import { Camera } from "./projection.js" */
/** @import { Frame } from "../engine/geometry.js" */
/** @import { Picture } from "./painter.js" */
/** @import { Model, Part } from "./parts.js" */

export class LineDrawing {
  #shapes;
  #buffer = new DepthBuffer();
  #fills = createContext(1, 1);

  /** @param {Model} model */
  constructor(model) {
    this.#shapes = surfacesOf(model, false).map((surface) => ({
      ...surface,
      edges: edgesOf(surface),
      thickness: isColoured(surface.part) ? thicknessOf(surface) : Infinity,
    }));
  }

  /**
   * @param {CanvasRenderingContext2D} context Scaled to CSS pixels.
   * @param {Picture} picture
   */
  draw(context, { view: { camera }, frames, palette, logo, lineWidth }) {
    const { width, height } = context.canvas;
    const ratio = [width / camera.width, height / camera.height];
    const focal = focalLengthFromFov(camera.verticalFov, camera.height);
    const { right, up, forward } = cameraBasis(camera);
    const rows = [
      add(scale(right, focal * ratio[0]), scale(forward, camera.principalPoint.x * width)),
      add(scale(up, -focal * ratio[1]), scale(forward, camera.principalPoint.y * height)),
      forward,
    ];

    let [left, top, end, bottom] = [width, height, 0, 0];
    const placed = this.#shapes.map((shape) => {
      const frame = frames[shape.body];
      const eye = intoFrame(frame, camera.position);
      const [across, down, ahead] = rows.map((row) => frame.axes.map((axis) => dot(axis, row)));
      const pixels = shape.points.map((point) => {
        const sight = subtract(point, eye);
        const z = 1 / dot(sight, ahead);
        const [x, y] = [dot(sight, across) * z, dot(sight, down) * z];
        if (z > 0) {
          left = Math.min(left, x);
          top = Math.min(top, y);
          end = Math.max(end, x);
          bottom = Math.max(bottom, y);
        }
        return { x, y, z };
      });
      const fill = ownColour(shape.part, false) ?? flatColour(shape.part.finish, palette);
      return { ...shape, frame, eye, pixels, fill };
    });
    [left, top] = [left, top].map((edge) => Math.max(0, Math.floor(edge) - 1));
    const [wide, tall] = [Math.min(width, end + 2) - left, Math.min(height, bottom + 2) - top].map(
      Math.floor,
    );
    if (!(wide > 0 && tall > 0)) return;

    const buffer = this.#buffer;
    buffer.clear(left, top, wide, tall);
    for (const { part, frame, faces, pixels, fill } of placed) {
      let colour = fill;
      // The board's pixels stay clear, and show what is drawn under them.
      if (logo && part.finish === "logo") {
        drawLogo(context, camera, frame, part, logo, cssColour(colour));
        colour = [0, 0, 0, 0];
      }
      buffer.fill(faces, pixels, colour);
    }
    const { canvas } = this.#fills;
    if (canvas.width < wide || canvas.height < tall) Object.assign(canvas, { width, height });
    this.#fills.putImageData(buffer.image, 0, 0);
    context.save();
    context.resetTransform();
    context.drawImage(canvas, 0, 0, wide, tall, left, top, wide, tall);

    context.lineWidth = lineWidth * ratio[1];
    context.lineCap = "round";
    for (const { points, edges, eye, pixels, fill, thickness } of placed) {
      if (edges.length === 0) continue;
      const inLineWidths = (thickness * focal * Math.abs(pixels[0].z)) / lineWidth;
      context.strokeStyle = cssColour(edgeColour(fill, palette.line, inLineWidths));
      context.beginPath();
      for (const { from, to, normals, sharp } of edges) {
        const sight = subtract(eye, points[from]);
        const [one, other] = [dot(normals[0], sight) > 0, dot(normals[1], sight) > 0];
        if (one === other && !(one && sharp)) continue;
        // Brought towards the eye by a line's width, so that its own faces do not cut into it.
        for (const line of buffer.visibleStretches(pixels[from], pixels[to], 1 + lineWidth / focal))
          trace(context, line);
      }
      context.stroke();
    }
    context.restore();
  }
}

/**
 * The board is small enough for an affine map to pass for perspective.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Frame} frame
 * @param {Part} board
 * @param {HTMLCanvasElement} logo
 * @param {string} paper
 */
function drawLogo(context, camera, frame, { centre, size }, logo, paper) {
  const side = intoFrame(frame, camera.position)[1] < centre[1] ? 1 : -1;
  /** @type {(across: number, down: number) => { x: number, y: number }} */
  const at = (across, down) =>
    projectPoint(
      camera,
      fromFrame(frame, [
        centre[0] + side * across * size[0],
        centre[1] - (side * size[1]) / 2,
        centre[2] - down * size[2],
      ]),
    );
  const [middle, left, right] = [at(0, 0), at(-0.5, 0), at(0.5, 0)];
  const [top, bottom] = [at(0, -0.5), at(0, 0.5)];
  context.save();
  context.beginPath();
  trace(context, [at(-0.5, -0.5), at(0.5, -0.5), at(0.5, 0.5), at(-0.5, 0.5)]);
  context.clip();
  context.fillStyle = paper;
  context.fill();
  context.transform(
    right.x - left.x,
    right.y - left.y,
    bottom.x - top.x,
    bottom.y - top.y,
    middle.x,
    middle.y,
  );
  context.imageSmoothingQuality = "high";
  context.drawImage(logo, -0.5, -0.5, 1, 1);
  context.restore();
}
