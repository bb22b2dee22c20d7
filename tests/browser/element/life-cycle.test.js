import assert from "node:assert/strict";
import { test } from "node:test";
import { UPRIGHT, useHomepage } from "./homepage.js";

const site = useHomepage();

test("it can be inserted, moved, detached and attached again", async () => {
  const page = await site.open("");
  const seen = await page.evaluate(async () => {
    document.querySelector("main").innerHTML = `<furiko-scene rig="orbit"></furiko-scene>`;
    const { scene } = window;
    await scene.ready;
    const { simulation } = scene;
    document.body.append(scene);
    await window.nextFrames(2);
    const keptWhenMoved = scene.simulation === simulation;
    scene.remove();
    await window.nextFrames(2);
    const whileDetached = scene.simulation;
    document.body.append(scene);
    await scene.ready;
    return { keptWhenMoved, whileDetached };
  });
  assert.deepEqual(seen, { keptWhenMoved: true, whileDetached: null });
  await page.waitForFunction(() => window.scene.simulation.steps > 0);
  assert.deepEqual(page.problems, []);
});

test("every attribute can be set and removed live, and only the engine's restart the run", async () => {
  const page = await site.open(`<furiko-scene paused controller="switching"></furiko-scene>`, {
    css: "furiko-scene { width: 120px; height: 90px }",
  });
  const restarting = {
    rig: "twin-rotary",
    integrator: "midpoint",
    "time-step": "0.001",
    parameters: "length1: 0.6",
    model: "length1: 0.5",
    state: "1 1 0 0 0 0",
    seed: "2",
    "time-weight": "9",
    delay: "0.01",
    "encoder-counts": "999",
    controller: "optimal",
    goal: "up down",
    drive: "",
  };
  const others = {
    photo: "room.png",
    logo: "room.png",
    "min-horizontal-fov": "50",
    "focal-length": "4",
    "sensor-height": "4",
    "camera-position": "1 -3 1",
    "camera-target": "0 0 1",
    "camera-roll": "5",
    "principal-point": "0.4 0.4",
    "rig-position": "0.2 0 0",
    "rig-rotation": "20",
    light: "0 45",
    look: "lines",
    fit: "cover",
    quality: "plain",
    idle: "hold",
    controls: "none",
    speed: "2",
    version: "1",
    label: "Rig",
    overlay: "",
    paused: "true",
    fov: "40",
  };
  const seen = await page.evaluate(
    async (attributes, { scene } = window) => {
      scene.setAttribute("fov", "45");
      const restarted = [];
      for (const [name, value] of Object.entries(attributes)) {
        const { simulation, renderInfo } = scene;
        scene.setAttribute(name, value);
        await scene.ready;
        while (scene.renderInfo.frames === renderInfo.frames) await window.nextFrames(1);
        if (scene.simulation !== simulation) restarted.push(name);
      }
      for (const name of Object.keys(attributes)) scene.removeAttribute(name);
      // Faults need the usual integrator.
      scene.setAttribute("faults", "tiltX: 1°, angle1.friction: 0.001");
      await scene.ready;
      const { faults } = scene.simulation.options;
      return { restarted, faults, observed: scene.constructor.observedAttributes };
    },
    { ...restarting, ...others },
  );
  // These need a rig or a file of their own.
  const untried = ["area", "foreground", "recording"];
  assert.deepEqual(seen.faults, { tiltX: Math.PI / 180, "angle1.friction": 0.001 });
  assert.deepEqual(
    seen.observed.sort(),
    [...Object.keys({ ...restarting, ...others }), "faults", ...untried].sort(),
  );
  // Naming the default rig changes no option.
  assert.deepEqual(seen.restarted, Object.keys(restarting).slice(1));
  await page.waitForFunction(() => window.scene.simulation.steps > 0);
  assert.deepEqual(page.problems, []);
});

test("a change from one built-in rig to another needs no wait", async () => {
  const page = await site.open(`<furiko-scene paused rig="orbit"></furiko-scene>`);
  const names = ["twin-rotary", "double-pendulum", "pendubot", "acrobot", "orbit"];
  const running = await page.evaluate(
    (names, { scene } = window) =>
      names.map((name) => (scene.setAttribute("rig", name), scene.simulation.rig.name)),
    names,
  );
  assert.deepEqual(running, names);
  assert.deepEqual(page.problems, []);
});

test("after 50 remounts a sibling still runs, and memory is flat", async () => {
  const page = await site.open(`<furiko-scene rig="orbit"></furiko-scene>`, {
    css: "furiko-scene { width: 80px; height: 60px }",
    prepare: (page) =>
      page.evaluateOnNewDocument(() => {
        window.onGpu = 0;
        const gl = WebGL2RenderingContext.prototype;
        for (const kind of ["Buffer", "Texture", "Program", "Framebuffer", "VertexArray"]) {
          for (const [verb, change] of [
            ["create", 1],
            ["delete", -1],
          ]) {
            const original = gl[verb + kind];
            gl[verb + kind] = function (...args) {
              window.onGpu += change;
              return original.apply(this, args);
            };
          }
        }
      }),
  });
  async function remount(times) {
    const held = await page.evaluate(async (times) => {
      for (let count = 0; count < times; count++) {
        document.body.insertAdjacentHTML(
          "beforeend",
          `<furiko-scene logo="room.png"></furiko-scene>`,
        );
        await document.body.lastChild.ready;
        document.body.lastChild.remove();
      }
      await window.nextFrames(3);
      const engine = await (await import("./engine.js")).loadEngine();
      return { wasm: engine.memoryBytes, gpu: window.onGpu };
    }, times);
    const heap = await page.createCDPSession();
    for (let pass = 0; pass < 2; pass++) await heap.send("HeapProfiler.collectGarbage");
    const { Nodes, JSEventListeners, JSHeapUsedSize } = await page.metrics();
    return { held: { ...held, Nodes, JSEventListeners }, bytes: JSHeapUsedSize };
  }
  const [before, after] = [await remount(5), await remount(50)];
  assert.deepEqual(after.held, before.held);
  // Compiled code still grows, so the heap gets 30 KB a remount; the counts above are exact.
  assert.ok(after.bytes - before.bytes < 1.5e6, `${after.bytes - before.bytes} bytes more`);
  const { frames } = await page.evaluate(() => window.scene.renderInfo);
  await page.waitForFunction((frames) => window.scene.renderInfo.frames > frames, {}, frames);
  assert.deepEqual(page.problems, []);
});

test("twenty on a page all run and draw with WebGL", async () => {
  const page = await site.open(
    `<furiko-scene controls="none" rig="double-pendulum"></furiko-scene>`.repeat(20),
    {
      css: "furiko-scene { float: left; width: 120px; height: 110px }",
    },
  );
  await page.waitForFunction(() =>
    [...document.querySelectorAll("furiko-scene")].every(
      ({ renderInfo, simulation, shadowRoot }) => {
        const { data } = shadowRoot
          .querySelector("canvas")
          .getContext("2d")
          .getImageData(0, 0, 120, 110);
        return (
          renderInfo.renderer === "webgl" &&
          renderInfo.frames > 2 &&
          simulation.steps > 0 &&
          data.some(Boolean)
        );
      },
    ),
  );
  assert.deepEqual(
    page.problems.filter((text) => !/willReadFrequently/.test(text)),
    [],
  );
});

test("a listener to any event may replace, reset or remove the scene", async () => {
  const page = await site.open("", { css: "furiko-scene { width: 80px; height: 60px }" });
  const heard = await page.evaluate(async (attributes) => {
    const reactions = [
      (scene) => (scene.setAttribute("seed", "9"), scene.simulation),
      (scene) => scene.reset(),
      (scene) => scene.remove(),
    ];
    let heard = 0;
    for (const type of ["load", "poke", "gesture", "modechange", "frame", "reset"]) {
      for (const react of reactions) {
        document.body.innerHTML = `<furiko-scene ${attributes}></furiko-scene>`;
        const { scene } = window;
        scene.setAttribute("idle", "repeat");
        scene.addEventListener(type, () => (heard++, react(scene)), { once: true });
        await scene.ready.then(() => window.nextFrames(1));
        if (!scene.isConnected) continue;
        scene.replay([
          { step: 5, type: "poke", link: 1, impulse: 0 },
          { step: 6, type: "motor", on: true },
        ]);
        scene.step(4200);
        await window.nextFrames(2);
      }
    }
    return heard;
  }, UPRIGHT);
  assert.equal(heard, 18);
  assert.deepEqual(page.problems, []);
});
