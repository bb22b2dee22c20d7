// The core cases in each browser engine. WebKitGTK stands in for Safari.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { loadEngine } from "furiko/engine";
import { DIST } from "../../../scripts/build/paths.js";
import { openTab, reasonToSkip } from "../../support/any-browser.js";
import {
  STRICT_POLICY,
  centroid,
  framesDrawn,
  hostPage,
  pixelsOf,
  sceneReady,
  stepUntilBalanced,
} from "../../support/scenes.js";
import { startServer } from "../../support/server.js";

const tag = (attributes) =>
  hostPage(`<link rel="stylesheet" href="host.css"><script src="problems.js"></script>
    <furiko-scene paused idle="hold" controls="none" ${attributes}></furiko-scene>`);

const server = await startServer({
  headers: STRICT_POLICY,
  routes: {
    "host.css": `body { margin: 0 } furiko-scene { width: 400px; height: 300px; --furiko-rod1: #f0f }`,
    "problems.js": `window.problems = [];
      for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        const note = (event) => problems.push([type, event.message, event.detail, event.reason]);
        addEventListener(type, note, true);
      }`,
    "logo.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 6 2">
      <path d="M0 0h3v2H0z" fill="#0f0"/><path d="M3 0h3v1H3z" fill="#00f"/></svg>`,
    "photo.html": tag(
      'photo="assets/lab.webp" fov="40" camera-position="0.6 -1.9 1.1" camera-target="0 0 0.65"',
    ),
    "logo.html": tag(
      'logo="logo.svg" controller="none" camera-position="0 -1 0.7" camera-target="0 0 0.65"',
    ),
  },
});
after(server.close);

/** Seeded runs through the planner, the estimator and chaos, as the bits of their final states. */
function finalBits(engine) {
  return [
    { seed: 7, encoderCounts: 4096, delay: 0.01 },
    { controller: "switching", seed: 7 },
    { rig: "double-pendulum" },
  ].map((options) => {
    const simulation = engine.createSimulation(options);
    simulation.advance(2000);
    simulation.poke({ link: 1, impulse: 0.2 });
    simulation.advance(3000);
    const bits = new BigUint64Array(Float64Array.from(simulation.state).buffer);
    simulation.dispose();
    return Array.from(bits, (word) => word.toString(16)).join(" ");
  });
}

function listenForPoke() {
  const scene = document.querySelector("furiko-scene");
  window.nextPoke = new Promise((resolve) => scene.addEventListener("poke", () => resolve(true)));
}

for (const name of ["chromium", "firefox", "webkit"]) {
  describe(name, { skip: reasonToSkip(name) }, () => {
    let tab;
    before(async () => (tab = await openTab(name)));
    after(() => tab?.close());

    async function open(url) {
      await tab.goto(url);
      await tab.evaluate(sceneReady);
    }
    async function screenshot() {
      await tab.evaluate(framesDrawn);
      return tab.screenshot();
    }

    test("the rig balances in the photo, and recovers from a click and a key", async () => {
      await open(`${server.url}photo.html`);
      assert.ok(await tab.evaluate(stepUntilBalanced));
      const { renderer, middle } = await tab.evaluate(() => {
        const scene = document.querySelector("furiko-scene");
        return { ...scene.renderInfo, middle: scene.project(scene.simulation.pointOn(1, 0.5)) };
      });
      assert.equal(renderer, "webgl");
      const isMagenta = (red, green, blue) => Math.min(red, blue) > green + 60;
      const rod = centroid(pixelsOf(await screenshot(), isMagenta));
      const [across, along] = [Math.abs(rod.x - middle.x), Math.abs(rod.y - middle.y)];
      assert.ok(across < 2 && along < 12, `the rod is drawn ${across}, ${along} px off`);

      const click = () => tab.click(Math.round(middle.x) - 5, Math.round(middle.y));
      for (const poke of [click, tab.pressRightArrow]) {
        await tab.evaluate(listenForPoke);
        await poke();
        assert.ok(await tab.evaluate(() => window.nextPoke));
        assert.ok(await tab.evaluate(stepUntilBalanced));
      }
      assert.deepEqual(await tab.evaluate(() => window.problems), []);
    });

    test("it runs and draws by itself", async () => {
      await open(`${server.url}photo.html`);
      const frames = await tab.evaluate(async () => {
        const scene = document.querySelector("furiko-scene");
        const first = scene.renderInfo.frames;
        scene.paused = false;
        while (scene.simulation.time < 0.5) await new Promise(requestAnimationFrame);
        return scene.renderInfo.frames - first;
      });
      assert.ok(frames >= 3);
    });

    test("the lower qualities show the rod where the full one does", async () => {
      await open(`${server.url}photo.html`);
      const isMagenta = (red, green, blue) => Math.min(red, blue) > green + 60;
      const rods = [];
      for (const quality of ["full", "plain", "lines"]) {
        await tab.evaluate(
          (name) => document.querySelector("furiko-scene").setAttribute("quality", name),
          quality,
        );
        await tab.evaluate(sceneReady);
        rods.push(centroid(pixelsOf(await screenshot(), isMagenta)));
        const info = await tab.evaluate(() => document.querySelector("furiko-scene").renderInfo);
        assert.deepEqual(
          [info.quality, info.renderer],
          [quality, quality === "lines" ? "canvas" : "webgl"],
        );
      }
      assert.ok(
        rods.every(({ x, y }) => Math.abs(x - rods[0].x) < 2 && Math.abs(y - rods[0].y) < 12),
        JSON.stringify(rods),
      );
      assert.deepEqual(await tab.evaluate(() => window.problems), []);
    });

    test("the logo's texture shows the right way round, in both looks", async () => {
      await open(`${server.url}logo.html`);
      for (const look of ["solid", "lines"]) {
        await tab.evaluate(
          (value) => document.querySelector("furiko-scene").setAttribute("look", value),
          look,
        );
        await tab.evaluate(sceneReady);
        const picture = await screenshot();
        const green = pixelsOf(picture, (r, g, b) => g > Math.max(r, b) + 90);
        const blue = pixelsOf(picture, (r, g, b) => b > Math.max(r, g) + 90);
        assert.ok(green.length > 1000 && blue.length > 500, `${green.length}, ${blue.length} px`);
        assert.ok(centroid(blue).x > centroid(green).x && centroid(blue).y < centroid(green).y);
      }
      assert.deepEqual(await tab.evaluate(() => window.problems), []);
    });

    test("seeded runs end in the same bits as in Node, and so as in the other browsers", async () => {
      const script = `import { loadEngine } from "./engine.js";
        export default (${finalBits})(await loadEngine());`;
      server.routes["bits.js"] = script;
      await tab.goto(`${server.url}logo.html`);
      const bits = await tab.evaluate(
        async (url) => (await import(url)).default,
        `${server.url}bits.js`,
      );
      assert.deepEqual(bits, finalBits(await loadEngine()));
    });

    test("the offline copy runs from file://", async () => {
      await open(pathToFileURL(`${DIST}/offline.html`).href);
      await tab.evaluate(() => void (document.querySelector("furiko-scene").paused = true));
      assert.ok(await tab.evaluate(stepUntilBalanced));
    });
  });
}
