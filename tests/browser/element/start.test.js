// How long tasks take is for the benchmark `start`. These tests hold the GPU up, and see that the
// page does not wait for it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { UPRIGHT, fired, isRed, nextFrames, pixelOn, screen, useHomepage } from "./homepage.js";

const site = useHomepage();

/** While `gpu.busy`, no fence passes. `gpu.blocked` counts copies made with no fence since a draw. */
const holdGpu = (page) =>
  page.evaluateOnNewDocument(() => {
    const gpu = (window.gpu = { busy: true, polls: 0, blocked: 0, drawing: false });
    const [gl, flat] = [WebGL2RenderingContext.prototype, CanvasRenderingContext2D.prototype];
    const [{ drawElements, getSyncParameter }, { drawImage }] = [gl, flat];
    gl.drawElements = function (...args) {
      gpu.drawing = true;
      drawElements.apply(this, args);
    };
    gl.getSyncParameter = function (...args) {
      gpu.polls++;
      const status = gpu.busy ? this.UNSIGNALED : getSyncParameter.apply(this, args);
      if (status === this.SIGNALED) gpu.drawing = false;
      return status;
    };
    flat.drawImage = function (...args) {
      gpu.blocked += gpu.drawing;
      drawImage.apply(this, args);
    };
  });
const polled = (page) =>
  page.evaluate(async ({ gpu } = window) => {
    for (const end = gpu.polls + 20; gpu.polls < end;) await window.nextFrames(1);
  });
const release = (page) =>
  page.evaluate(async ({ gpu, scene } = window) => {
    gpu.busy = false;
    await scene.ready;
    return { ...scene.renderInfo, blocked: gpu.blocked, steps: scene.simulation.steps };
  });

test("the child picture stays, and time stands still, until the first frame is there", async () => {
  const page = await site.open(
    `<furiko-scene photo="room.png" fov="45"><img src="room.png" width="400" height="300" alt=""></furiko-scene>`,
    { prepare: holdGpu, wait: false },
  );
  const childShows = () => page.$eval("img", (img) => getComputedStyle(img).visibility);
  await polled(page);
  assert.deepEqual([await childShows(), await fired(page, "load")], ["visible", []]);
  const { frames, blocked, steps, renderer } = await release(page);
  assert.deepEqual([frames, blocked, steps, renderer], [1, 0, 0, "webgl"]);
  assert.deepEqual([await childShows(), (await fired(page, "load")).length], ["hidden", 1]);
  await page.waitForFunction(() => window.scene.simulation.steps > 0);
  assert.deepEqual(page.problems, []);
});

test("on a change of quality, look or rig, the last picture stays until the next is there", async () => {
  const page = await site.open(`<furiko-scene paused look="solid" ${UPRIGHT}></furiko-scene>`, {
    prepare: holdGpu,
    wait: false,
  });
  await polled(page);
  await release(page);
  const rod = await pixelOn(page, 1, 0.5);
  for (const change of [{ quality: "plain" }, { look: "lines" }, { rig: "acrobot", state: "" }]) {
    await nextFrames(page, 2);
    const before = await page.evaluate((change, { gpu, scene } = window) => {
      Object.assign(gpu, { busy: true, blocked: 0 });
      for (const entry of Object.entries(change)) scene.setAttribute(...entry);
      return scene.renderInfo.frames;
    }, change);
    await polled(page);
    assert.ok(isRed((await screen(page)).at(rod)));
    const { frames, blocked } = await release(page);
    assert.deepEqual([frames, blocked], [before + 1, 0], JSON.stringify(change));
  }
  assert.deepEqual(page.problems, []);
});

test("a scene that is copied, changed or removed while it waits holds up no other", async () => {
  const tag = `<furiko-scene paused ${UPRIGHT}></furiko-scene>`;
  const page = await site.open(tag.repeat(3), { prepare: holdGpu, wait: false });
  await polled(page);
  const inked = await page.evaluate(async () => {
    const [first, second, third] = document.querySelectorAll("furiko-scene");
    const hasInk = (canvas) =>
      canvas.getContext("2d").getImageData(0, 0, 400, 300).data.some(Boolean);
    const early = hasInk(first.snapshot());
    first.remove();
    second.setAttribute("look", "solid");
    window.gpu.busy = false;
    await Promise.all([second.ready, third.ready]);
    return [early, ...[second, third].map((it) => hasInk(it.shadowRoot.querySelector("canvas")))];
  });
  assert.deepEqual(inked, [true, true, true]);
  assert.deepEqual(page.problems, []);
});
