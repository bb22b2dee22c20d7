import assert from "node:assert/strict";
import { test } from "node:test";
import { bundle } from "../../../scripts/build/bundle.js";
import { ROOT } from "../../../scripts/build/paths.js";
import {
  UPRIGHT,
  fired,
  isBlue,
  isRed,
  nextFrames,
  picture,
  pixelOn,
  screen,
  useHomepage,
} from "./homepage.js";

const site = useHomepage();
const LARGE = { css: "furiko-scene { width: 640px; height: 480px }" };
const set = (page, attributes) =>
  page.evaluate(async (attributes, { scene } = window) => {
    for (const entry of Object.entries(attributes)) scene.setAttribute(...entry);
    await scene.ready;
    await window.nextFrames(2);
  }, attributes);
const project = (page, point) => page.evaluate((p) => window.scene.project(p), point);

test("every rig draws its links where the engine has them, in both looks, in few draw calls", async () => {
  const page = await site.open(
    `<furiko-scene paused overlay controls="none" photo="room.png" fov="45" logo="room.png"
    rig-position="0.1 0.2 0" rig-rotation="15"></furiko-scene>`,
    LARGE,
  );
  for (const look of ["solid", "lines"]) {
    for (const [rig, state] of [
      ["twin-rotary", "2.6 2.6 0 0 0 0"],
      ["double-pendulum", "1.2 2 0 0"],
      ["pendubot", "1.2 2 0 0"],
      ["acrobot", "1.2 2 0 0"],
      ["orbit", "0.6 0.8 0 0"],
    ]) {
      await set(page, { look, rig, state });
      const shot = await screen(page);
      // Links of a chain lie a little off their plane, so the colour may be two pixels away.
      const shows = ({ x, y }, isColour) =>
        [-2, -1, 0, 1, 2].some(
          (d) => isColour(shot.at({ x: x + d, y })) || isColour(shot.at({ x, y: y + d })),
        );
      assert.ok(shows(await pixelOn(page, 1, rig === "orbit" ? 1 : 0.5), isRed), `${rig} ${look}`);
      assert.ok(rig === "orbit" || shows(await pixelOn(page, 2, 0.6), isBlue), `${rig} ${look}`);
      const { drawCalls } = await page.evaluate(() => window.scene.renderInfo);
      assert.ok(drawCalls > 0 && drawCalls <= 16);
    }
  }
  assert.deepEqual(page.problems, []);
});

test("its shadow falls on the photo's floor, away from the light, and CSS can lift it", async () => {
  const page =
    await site.open(`<furiko-scene paused ${UPRIGHT} photo="room.png" fov="50" light="180 45"
    camera-position="0 -2.5 2" camera-target="0 0 0.3"></furiko-scene>`);
  const [left, right, seam] = await Promise.all(
    [
      [-0.6, 0, 0],
      [0.6, 0, 0],
      [0, -0.255, 0],
    ].map((point) => project(page, point)),
  );
  const shot = await screen(page);
  assert.ok(shot.at(left)[0] > 160 && shot.at(right)[0] < 140 && shot.at(seam)[0] < 120);
  await page.evaluate(() => window.scene.style.setProperty("--furiko-shadow", "0"));
  await page.waitForFunction(
    () => window.part(".probes").getAnimations({ subtree: true }).length === 0,
  );
  assert.deepEqual((await screen(page)).at(right), [170, 170, 170]);
});

test("colours follow CSS custom properties, live and in any notation", async () => {
  const page = await site.open(`<furiko-scene paused ${UPRIGHT}></furiko-scene>`, {
    css: `${LARGE.css} .themed { color: #00f; --furiko-rod1: color(srgb 0 1 0); --furiko-fill: currentColor }`,
  });
  const { frames } = await page.evaluate(
    () => ((document.body.className = "themed"), window.scene.renderInfo),
  );
  await page.waitForFunction((frames) => window.scene.renderInfo.frames > frames, {}, frames);
  const shot = await screen(page);
  assert.deepEqual(shot.at(await pixelOn(page, 1, 0.5)), [0, 255, 0]);
  assert.deepEqual(shot.at(await project(page, [0.19, -0.19, 0.036])), [0, 0, 255]);
});

test("lines are equally thick at any pixel ratio, and hidden ones are removed", async () => {
  const widths = [];
  for (const deviceScaleFactor of [1, 1.5, 2]) {
    const page = await site.open(
      `<furiko-scene paused controls="none" ${UPRIGHT} camera-position="0 -1.6 1"
      camera-target="0 0 0.3"></furiko-scene>`,
      { viewport: { width: 400, height: 300, deviceScaleFactor } },
    );
    const shot = await screen(page);
    const inkAcross = async (point) => {
      const { x, y } = await project(page, point);
      let ink = 0;
      for (let row = -3 * deviceScaleFactor; row < 2.5 * deviceScaleFactor; row++) {
        ink += 1 - shot.at({ x, y: y + row / deviceScaleFactor })[0] / 255;
      }
      return ink / deviceScaleFactor;
    };
    widths.push(await inkAcross([0.06, -0.25, 0.036]), await inkAcross([0.21, 0.25, 0.036]));
    assert.equal(await inkAcross([0.21, 0.25, 0.004]), 0);
  }
  assert.ok(
    Math.min(...widths) > 1.3 && Math.max(...widths) - Math.min(...widths) < 0.5,
    `${widths}`,
  );
});

test("the logo reads the right way round from both sides, in both looks", async () => {
  site.routes["logo.png"] = picture(90, 30, (x, y) =>
    y > 15 ? [0, 0, 0] : x < 45 ? [255, 0, 0] : [0, 0, 255],
  );
  const page = await site.open(
    `<furiko-scene paused logo="logo.png" camera-target="0 0 0.7"></furiko-scene>`,
  );
  for (const look of ["solid", "lines"]) {
    for (const side of [-1, 1]) {
      await set(page, { look, "camera-position": `0 ${side} 0.7` });
      const shot = await screen(page);
      assert.ok(
        isRed(shot.at({ x: 160, y: 140 })) && isBlue(shot.at({ x: 240, y: 140 })),
        `${look} ${side}`,
      );
      assert.ok(Math.max(...shot.at({ x: 160, y: 165 })) < 90);
    }
  }
});

test("project, unproject and snapshot agree with the screen", async () => {
  const page = await site.open(
    `<furiko-scene paused ${UPRIGHT} photo="room.png" fov="50" camera-roll="8"
    rig-position="0.3 0.1 0.2" rig-rotation="40" look="lines"></furiko-scene>`,
    LARGE,
  );
  const seen = await page.evaluate(
    (rod, { scene } = window) => {
      const colourAt = (canvas) => [
        ...canvas.getContext("2d").getImageData(2 * rod.x, 2 * rod.y, 1, 1).data,
      ];
      const size = { width: 1280, height: 960 };
      return {
        back: scene.unproject(scene.project([0.4, -0.2, 0.1]), 0.1),
        sky: scene.unproject({ x: 320, y: -2000 }),
        now: colourAt(scene.snapshot(size)),
        hanging: colourAt(scene.snapshot({ ...size, state: [0, 0, 0, 0, 0, 0] })),
      };
    },
    await pixelOn(page, 1, 0.6),
  );
  assert.ok(seen.back.every((value, axis) => Math.abs(value - [0.4, -0.2, 0.1][axis]) < 1e-9));
  assert.equal(seen.sky, null);
  assert.ok(isRed(seen.now));
  assert.deepEqual(seen.hanging, [170, 170, 170, 255]);
});

test("a picture larger than a tile has no seams", async () => {
  const page =
    await site.open(`<furiko-scene paused camera-position="0 -0.3 0.61" camera-target="0 0 0.61"
    fov="5"></furiko-scene>`);
  const opaque = await page.evaluate(() => {
    const { data } = window.scene
      .snapshot({ width: 2600, height: 100 })
      .getContext("2d")
      .getImageData(0, 50, 2600, 1);
    return data.filter((value, index) => index % 4 === 3 && value === 255).length;
  });
  assert.equal(opaque, 2600);
});

test("the overlay draws the plan, changes it on a poke, and reports the swing-up", async () => {
  const page = await site.open(
    `<furiko-scene paused controller="optimal" idle="hold"></furiko-scene>`,
  );
  await page.evaluate(({ scene } = window) => {
    while (!scene.simulation.plan && scene.simulation.time < 5) scene.step(10);
  });
  const bare = (await screen(page)).count(isRed);
  await set(page, { overlay: "" });
  assert.ok((await screen(page)).count(isRed) > bare + 150);
  assert.match(await page.evaluate(() => window.part(".caption").textContent), /^Swinging up$/);

  const revisions = await page.evaluate(({ scene } = window) => {
    const { revision } = scene.simulation.plan;
    scene.apply({ type: "poke", link: 1, impulse: scene.simulation.impulses(1).knock });
    scene.step(50);
    return [revision, scene.simulation.plan?.revision];
  });
  assert.ok(revisions[1] > revisions[0]);
  await page.evaluate(() => window.scene.step(4000));
  await nextFrames(page, 1);
  assert.match(
    await page.evaluate(() => window.part(".caption").textContent),
    /^Balancing · last swing-up \d\.\d\d s, effort [\d.]+\s\(rad\/s²\)²·s$/,
  );
  assert.deepEqual(await fired(page, "gesture"), []);
});

/** Puts the scene's own modules on the page's `window`. */
async function pageWithModules() {
  const names = [
    "painter",
    "parts",
    "view",
    "../engine/geometry",
    "canvas",
    "room-light",
    "outfit",
  ];
  const contents = names.map((name) => `export * from "./web/scene/${name}.js";`).join("");
  const { outputFiles } = await bundle({ stdin: { contents, resolveDir: ROOT }, write: false });
  site.routes["modules.js"] = outputFiles[0].text;
  const page = await site.open("");
  await page.evaluate(async () => void Object.assign(window, await import("./modules.js")));
  return page;
}

test("a model without a flat base, or with nothing that casts a shadow, draws in both looks", async () => {
  const page = await pageWithModules();
  const opacities = await page.evaluate((scene = window) => {
    const ball = scene.ball("rod1", [0, 0, 0.5], 0.3);
    const slab = scene.casting(scene.box("body", [0, 0, 0.01], [1, 1, 0.02]));
    const colours = ["body", "rod1", "rod2", "accent", "line", "fill", "shadow"];
    const palette = Object.fromEntries(colours.map((name) => [name, [0.5, 0.5, 0.5, 1]]));
    const size = { width: 40, height: 40 };
    const shot = {
      ...{ photo: size, fov: 40, roll: 0, principalPoint: { x: 0.5, y: 0.5 }, light: [0, 60] },
      ...{ position: [0, -3, 1], target: ball.centre, rigPosition: [0, 0, 0], rigRotation: 0 },
    };
    return [[scene.casting(ball)], [ball], [slab, ball]].flatMap((parts) =>
      ["solid", "lines"].map((look) => {
        const hull = [0, 1].flatMap((z) => scene.atCorners(0.5, 0.5, (x, y) => [[x, y, z]]));
        const model = { bodies: [parts], links: [], hull };
        const context = scene.createContext(size.width, size.height);
        const view = scene.createView(shot, model, size);
        const setting = { view, palette, room: scene.PLAIN_ROOM };
        const { renderer } = new scene.Painter(model, look, null).paint(context, setting, [
          scene.GROUND,
        ]);
        return `${renderer} ${context.getImageData(20, 20, 1, 1).data[3]}`;
      }),
    );
  });
  assert.deepEqual(opacities, Array(6).fill("webgl 255"));
  assert.deepEqual(page.problems, []);
});

test("a turned, coloured mesh draws on the tenth body in every way, and its shadow drives along", async () => {
  const page = await pageWithModules();
  const seen = await page.evaluate((scene = window) => {
    const corners = [
      [1, 1, 1],
      [1, -1, -1],
      [-1, 1, -1],
      [-1, -1, 1],
    ].flat();
    const part = {
      ...scene.box("body", [0, 0, 0.7], [0.6, 0.6, 0.6]),
      ...{ shape: "mesh", colour: [0, 0.8, 0], axes: scene.frameAt([0, 0, 0], 0.4, 0.3).axes },
      mesh: {
        positions: Float32Array.from(corners, (it) => 0.3 * it),
        triangles: [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2],
      },
    };

    const model = scene.fitOut({
      bodies: [...Array(9).fill([]), [part]],
      hull: [0, 1].flatMap((z) => scene.atCorners(3, 1, (x, y) => [[x, y, z]])),
    });
    const colours = ["body", "rod1", "rod2", "accent", "line", "fill", "shadow"];
    const palette = Object.fromEntries(colours.map((name) => [name, [0.5, 0.5, 0.5, 1]]));
    const size = { width: 240, height: 80 };
    const shot = {
      ...{ photo: size, fov: 10, roll: 0, principalPoint: { x: 0.5, y: 0.5 }, light: [0, 90] },
      ...{ position: [0, -12, 3], target: [0, 0, 0.4], rigPosition: [0, 0, 0], rigRotation: 0 },
    };
    const setting = { view: scene.createView(shot, model, size), palette, room: scene.PLAIN_ROOM };
    return ["solid full", "solid plain", "lines full", "solid lines"].map((way) => {
      const [look, shading] = way.split(" ");
      const painter = new scene.Painter(model, look, null);
      const places = [-2, 2].map((x) => {
        const context = scene.createContext(size.width, size.height, { willReadFrequently: true });
        const frames = [...Array(9).fill(scene.GROUND), scene.frameAt([x, 0, 0])];
        painter.paint(context, setting, frames, shading);
        const at = (point) => {
          const { left, top } = scene.screenBounds(setting.view.camera, [point]);
          return context.getImageData(left, top, 1, 1).data;
        };
        const [red, green] = at([x, 0, 0.7]);
        const shades = [x, -x].map((place) => at([place, 0, 0])[3] > 40);
        return [green > 1.5 * red, ...shades].map(Number).join("");
      });
      return `${way}: ${places.join(" ")}`;
    });
  });
  // Green at the mesh, shade under it, and shade where it is not.
  assert.deepEqual(seen, [
    "solid full: 110 110",
    "solid plain: 110 110",
    "lines full: 110 110",
    "solid lines: 100 100",
  ]);
  assert.deepEqual(page.problems, []);
});

test("a browser without imageSmoothingQuality shrinks fine stripes to an even grey", async () => {
  const page = await pageWithModules();
  const reds = await page.evaluate(({ createContext, drawSmoothly } = window) => {
    delete CanvasRenderingContext2D.prototype.imageSmoothingQuality;
    const stripes = createContext(1000, 1000);
    stripes.fillRect(0, 0, 1000, 1000);
    stripes.fillStyle = "red";
    for (let x = 0; x < 1000; x += 6) stripes.fillRect(x, 0, 3, 1000);
    const small = createContext(37, 37);
    drawSmoothly(small, stripes.canvas, stripes.canvas, { left: 0, top: 0, width: 37, height: 37 });
    return [...small.getImageData(0, 18, 37, 1).data].filter((_, index) => index % 4 === 0);
  });
  assert.ok(Math.min(...reds) > 100 && Math.max(...reds) < 155, `${reds}`);
});
