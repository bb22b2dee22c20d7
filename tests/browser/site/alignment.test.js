// POV-Ray drew marks at known world points. A rod is put through each of those points, upright and
// then level, and has to cover its mark on the screen, as screenshots show them.
import assert from "node:assert/strict";
import fs from "node:fs";
import test, { after } from "node:test";
import { launchBrowser, openPage } from "../../support/browser.js";
import { centroid, framesDrawn, hostPage, pixelsOf, sceneReady } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";

const fixture = (name) => fs.readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
const scene = fixture("marks.pov").toString();
const numbers = (text) => text.split(",").map(Number);
const [, position, target, fov] = /^Camera\(<(.+?)>, <(.+?)>, (.+)\)/m.exec(scene);
const MARKS = [...scene.matchAll(/^Mark\(<(.+?)>, <(.+?)>\)/gm)].map(([, point, colour]) => ({
  point: numbers(point),
  channel: numbers(colour).indexOf(1),
}));
const SIZES = { wide: [640, 260], square: [380, 380], tall: [260, 480] };

const server = await startServer({
  routes: {
    "marks.png": fixture("marks.png"),
    "host.html": hostPage(`<body style="margin: 0">
      <furiko-scene photo="marks.png" fov="${fov}" camera-position="${position}"
        camera-target="${target}" controller="none" paused controls="none" look="lines"
        style="width: 100vw; height: 100vh; --furiko-rod1: white; --furiko-rod2: black;
          --furiko-line: black; --furiko-fill: black"></furiko-scene>`),
  },
});
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.close()]));

function putRodThrough(point, angle) {
  const element = document.querySelector("furiko-scene");
  // The arm points at the camera, so the rod swings across the picture in front of everything.
  element.setAttribute("state", `${angle} 0 -1.3 0 0 0`);
  const onRod = element.simulation.pointOn(1, 0.55);
  element.setAttribute("rig-position", point.map((value, axis) => value - onRod[axis]).join(" "));
  return element.project(point);
}

function showRig(isShown) {
  const canvas = document
    .querySelector("furiko-scene")
    .shadowRoot.querySelector("canvas:last-of-type");
  canvas.style.visibility = isShown ? "" : "hidden";
}

/** From a point to the least-squares line through some pixels. */
function distanceToLine(point, pixels) {
  const centre = centroid(pixels);
  let [spread, covariance] = [0, 0];
  for (const { x, y } of pixels) {
    spread += (x - centre.x) ** 2 - (y - centre.y) ** 2;
    covariance += (x - centre.x) * (y - centre.y);
  }
  const slope = Math.atan2(2 * covariance, spread) / 2;
  return Math.abs((point.y - centre.y) * Math.cos(slope) - (point.x - centre.x) * Math.sin(slope));
}

for (const [shape, [width, height]] of Object.entries(SIZES)) {
  test(`the rig stays within a pixel of the photo in a ${shape} element`, async (t) => {
    const page = await openPage(browser, `${server.url}host.html`, { width, height });
    t.after(() => page.close());
    await page.evaluate(sceneReady);
    const shoot = async (withRig) => {
      await page.evaluate(showRig, withRig);
      await page.evaluate(framesDrawn);
      return page.screenshot();
    };

    assert.equal(MARKS.length, 3);
    let worst = 0;
    for (const { point, channel } of MARKS) {
      for (const angle of [Math.PI, Math.PI / 2]) {
        const projected = await page.evaluate(putRodThrough, point, angle);
        const mark = centroid(pixelsOf(await shoot(false), (...rgb) => rgb[channel] > 128));
        const rod = pixelsOf(await shoot(true), (...rgb) => Math.min(...rgb) > 60);
        const errors = {
          rod: distanceToLine(mark, rod),
          project: Math.hypot(projected.x - mark.x, projected.y - mark.y),
        };
        for (const [what, error] of Object.entries(errors)) {
          assert.ok(error < 1, `${what} is ${error} px from the mark at ${point}`);
          worst = Math.max(worst, error);
        }
      }
    }
    t.diagnostic(`worst: ${worst.toFixed(2)} px`);
    assert.deepEqual(page.problems, []);
  });
}
