// Mock homepages, and what tests ask of the scenes in them.
import { PNG } from "pngjs";

export const STRICT_POLICY = {
  "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
};

export const hostPage = (body, script = "furiko.js") =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>A mock homepage</title>
<script type="module" src="${script}"></script>${body}`;

// These run in the page, as in `page.evaluate(sceneReady)`.

export async function sceneReady(selector = "furiko-scene") {
  await customElements.whenDefined("furiko-scene");
  while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
  await document.querySelector(selector).ready;
}

/** Steps the first scene until it balances, and returns whether it did within 30 simulated s. */
export function stepUntilBalanced() {
  const scene = document.querySelector("furiko-scene");
  const { simulation } = scene;
  const isStill = () => {
    const [angle1, angle2, , rate1, rate2] = simulation.state;
    return Math.max(Math.cos(angle1), Math.cos(angle2)) < -0.999 && Math.hypot(rate1, rate2) < 0.1;
  };
  for (const end = simulation.time + 30; simulation.time < end;) {
    scene.step(50);
    if (simulation.mode === "balancing" && isStill()) return true;
  }
  return false;
}

/** Resolves once what has changed so far is on the screen. */
export async function framesDrawn() {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}

/** The centres of a PNG's pixels whose red, green and blue pass `matches`. */
export function pixelsOf(png, matches) {
  const { width, data } = PNG.sync.read(Buffer.from(png));
  const found = [];
  for (let index = 0; index < data.length / 4; index++) {
    if (matches(...data.subarray(4 * index, 4 * index + 3))) {
      found.push({ x: (index % width) + 0.5, y: Math.floor(index / width) + 0.5 });
    }
  }
  return found;
}

export function centroid(pixels) {
  const mean = (axis) => pixels.reduce((sum, pixel) => sum + pixel[axis], 0) / pixels.length;
  return { x: mean("x"), y: mean("y") };
}
