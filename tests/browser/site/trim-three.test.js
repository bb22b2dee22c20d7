import assert from "node:assert/strict";
import test from "node:test";
import { bundle, linkEntries } from "../../../scripts/build/bundle.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { hostPage, sceneReady } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";

const TAG = `<furiko-scene paused overlay fov="45" logo="assets/icon.svg"></furiko-scene>`;

/** Runs in the page: takes the renderer down every path that the scene uses, and keeps each picture. */
async function drawEverything(rigs) {
  const scene = document.querySelector("furiko-scene");
  const pictures = {};
  async function draw(name, attributes) {
    for (const entry of Object.entries(attributes)) scene.setAttribute(...entry);
    await scene.ready;
    scene.step(20);
    pictures[name] = scene.snapshot({ width: 160, height: 120 }).toDataURL();
  }
  await draw("without a photo", {});
  for (const look of ["solid", "lines"]) {
    for (const rig of rigs) await draw(`${rig}, ${look}`, { rig, look, photo: "assets/lab.webp" });
  }
  window.contexts.at(-1).getExtension("WEBGL_lose_context").loseContext();
  await draw("on a new context", { rig: rigs[0], look: "solid" });
  const errors = window.contexts.at(-1).getError();
  return { pictures, errors, contexts: window.contexts.length };
}

function keepContexts() {
  const { getContext } = HTMLCanvasElement.prototype;
  window.contexts = [];
  HTMLCanvasElement.prototype.getContext = function (type, ...rest) {
    const context = getContext.call(this, type, ...rest);
    if (type === "webgl2") window.contexts.push(context);
    return context;
  };
}

test("the trimmed three.js draws the very pixels that the whole one does", async (t) => {
  const { outputFiles } = await bundle({
    entryPoints: ["web/element/index.js"],
    write: false,
    plugins: [linkEntries("./")],
  });
  const whole = outputFiles[0].text;
  assert.match(whole, /XRWebGLLayer/);
  const routes = {
    "whole.js": whole,
    "whole.html": hostPage(TAG, "whole.js"),
    "trimmed.html": hostPage(TAG),
  };
  const [server, browser] = await Promise.all([startServer({ routes }), launchBrowser()]);
  t.after(() => Promise.all([server.close(), browser.close()]));

  const results = [];
  for (const name of ["whole", "trimmed"]) {
    const page = await openPage(browser, undefined, { width: 160, height: 120 });
    await page.evaluateOnNewDocument(keepContexts);
    await page.goto(`${server.url}${name}.html`);
    await page.evaluate(sceneReady);
    const { pictures, ...rest } = await page.evaluate(drawEverything, ["twin-rotary", "acrobot"]);
    assert.deepEqual(
      { ...rest, problems: page.problems },
      { errors: 0, contexts: 2, problems: [] },
    );
    results.push(pictures);
    await page.close();
  }
  assert.equal(new Set(Object.values(results[0])).size, 6, "each picture is its own");
  for (const name of Object.keys(results[0]))
    assert.ok(results[0][name] === results[1][name], name);
});
