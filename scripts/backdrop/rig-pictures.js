// Takes the gallery's small pictures, rigs/NAME/picture.webp, with the built element.
// Names of rigs as arguments choose only those.
/* global customElements, document */
import fs from "node:fs";
import path from "node:path";
import { loadExhibits } from "../../rigs/gallery.js";
import { ROOT } from "../build/paths.js";

/** @param {string} name */
const support = (name) => import(new URL(`../../tests/support/${name}.js`, import.meta.url).href);
const { launchBrowser, openPage } = await support("browser");
const { hostPage } = await support("scenes");
const { startServer } = await support("server");

/**
 * Runs in the page. Draws the rig large, and fits what it covers into the picture.
 * @param {string} rig
 * @param {number[]} pose
 * @param {number} [shown]
 */
async function picture(rig, pose, shown = 1) {
  const [width, height, margin, large] = [264, 144, 8, 900];
  await customElements.whenDefined("furiko-scene");
  const scene = /** @type {import("furiko").FurikoScene} */ (
    document.createElement("furiko-scene")
  );
  for (const [name, value] of Object.entries({ rig, look: "solid", paused: "" }))
    scene.setAttribute(name, value);
  scene.style.cssText = "width: 300px; height: 300px; --furiko-shadow: 0; --furiko-body: #9a9ea4";
  document.body.replaceChildren(scene);
  await scene.ready;
  const state = scene.simulation?.state.map((_, i) => pose[i] ?? 0);
  const whole = scene.snapshot({ width: large, height: large, state });

  const pixels = whole.getContext("2d")?.getImageData(0, 0, large, large).data ?? [];
  let [left, top, right, bottom] = [large, large, 0, 0];
  for (let i = 0; i < large * large; i += 1) {
    if (pixels[4 * i + 3] < 128) continue;
    const [x, y] = [i % large, Math.floor(i / large)];
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x),
      Math.max(bottom, y),
    ];
  }
  bottom = top + shown * (bottom - top);
  const scale = Math.min(
    shown < 1 ? Infinity : (width - 2 * margin) / (right - left),
    (height - 2 * margin) / (bottom - top),
  );
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  const [x, y] = [width - scale * (left + right), height - scale * (top + bottom)];
  // Thin rods would fade at this size, so each is drawn a pixel thicker.
  for (const shift of [-0.8, 0.8, 0])
    context.drawImage(whole, x / 2 + shift, y / 2, scale * large, scale * large);
  return canvas.toDataURL("image/webp", 0.85).split(",")[1];
}

const browser = await launchBrowser();
const server = await startServer({ routes: { "blank.html": hostPage("") } });
try {
  const page = await openPage(browser, `${server.url}blank.html`, { width: 320, height: 320 });
  const names = process.argv.slice(2);
  for (const exhibit of await loadExhibits()) {
    if (names.length > 0 && !names.includes(exhibit.name)) continue;
    const { pose, shown } = exhibit.picture;
    const file = path.join(ROOT, "rigs", exhibit.name, "picture.webp");
    fs.writeFileSync(file, await page.evaluate(picture, exhibit.name, pose, shown), "base64");
    console.log(file);
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
}
