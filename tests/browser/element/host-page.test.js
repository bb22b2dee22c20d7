import assert from "node:assert/strict";
import { test } from "node:test";
import { pixelsOf } from "../../support/scenes.js";
import {
  README_HEAD,
  README_TAG,
  picture,
  UPRIGHT,
  fired,
  isRed,
  line,
  modeOf,
  nextFrames,
  pixelOn,
  screen,
  stroke,
  useHomepage,
} from "./homepage.js";

const site = useHomepage();
const STILL = `<furiko-scene paused ${UPRIGHT}></furiko-scene>`;
const LONG_PAGE = {
  css: "furiko-scene { width: 400px; height: 300px } main { height: 3000px }",
  viewport: { width: 420, height: 400, hasTouch: true },
};
const sizeOf = (page) =>
  page.evaluate(({ scene } = window) => [scene.offsetWidth, scene.offsetHeight]);

test("the wheel and vertical swipes scroll the page; a touch on the rig drags it", async () => {
  const page = await site.open(STILL, LONG_PAGE);
  await stroke(page, line(await pixelOn(page, 1, 0.5), 0, -70), {
    seconds: 1,
    pointerType: "touch",
  });
  assert.equal(await page.evaluate(() => scrollY), 0);
  const gestures = await fired(page, "gesture");
  assert.deepEqual([gestures[0].type, gestures.at(-1).type], ["pull", "release"]);

  await stroke(page, line({ x: 30, y: 230 }, 0, -120), { seconds: 0.2, pointerType: "touch" });
  await page.waitForFunction(() => scrollY > 50);
  assert.equal((await fired(page, "gesture")).length, gestures.length);

  const wheeled = await site.open(STILL, LONG_PAGE);
  const { x, y } = await pixelOn(wheeled, 1, 0.5);
  await wheeled.mouse.move(x, y);
  await wheeled.mouse.wheel({ deltaY: 100 });
  await wheeled.waitForFunction(() => scrollY > 50);
});

test("a release outside, a cancelled touch, a second finger and a lost window all let go", async () => {
  const page = await site.open(STILL, { viewport: { width: 600, height: 400, hasTouch: true } });
  const rod = await pixelOn(page, 1, 0.7);
  const hold = async (pointerType) => {
    const input = await stroke(page, line(rod, 30, 0), { seconds: 1, pointerType, lift: false });
    assert.equal(await modeOf(page), "held");
    return (type, touchPoints = []) =>
      input.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  const isFree = () => page.waitForFunction(() => window.scene.simulation.mode !== "held");

  await stroke(page, line(rod, 280, 250), { seconds: 1 });
  assert.equal((await fired(page, "gesture")).at(-1).type, "release");

  await (
    await hold("touch")
  )("touchCancel");
  await isFree();

  const touch = await hold("touch");
  await touch("touchStart", [
    { x: rod.x + 30, y: rod.y, id: 0 },
    { x: 50, y: 50, id: 1 },
  ]);
  await touch("touchEnd", [{ x: 50, y: 50, id: 1 }]);
  assert.equal(await modeOf(page), "held");
  await touch("touchEnd");
  await isFree();
  assert.deepEqual(await fired(page, "poke"), []);

  await hold("mouse");
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await isFree();

  await hold("mouse");
  await page.evaluate(() => document.body.append(window.scene));
  await isFree();
  assert.deepEqual(page.problems, []);
});

test("a release outside its iframe lets go", async () => {
  site.routes["inner.html"] = `<!doctype html><link rel="stylesheet" href="site.css">
    <script type="module" src="furiko.js"></script>${STILL}`;
  const page = await site.open(`<iframe src="inner.html" width="400" height="310"></iframe>`);
  const [, frame] = page.frames();
  await frame.evaluate(() => window.scene.ready);
  await stroke(page, line(await pixelOn(frame, 1, 0.7), 300, 300, 8), { seconds: 1 });
  const types = (await fired(frame, "gesture")).map(({ type }) => type);
  assert.deepEqual([types[0], types.at(-1)], ["pull", "release"]);
});

test("it takes no focus, swallows no typing and adds no globals, even loaded twice", async () => {
  const page = await site.open(`<input aria-label="Search">${STILL}`, {
    prepare: (page) =>
      page.evaluateOnNewDocument(
        () => (window.known = [...Object.getOwnPropertyNames(window), "known"]),
      ),
  });
  await page.evaluate(() => import("./furiko.js?again").then(() => {}));
  const added = await page.evaluate(() =>
    Object.getOwnPropertyNames(window).filter((name) => !window.known.includes(name)),
  );
  assert.deepEqual(added, []);
  assert.equal(await page.evaluate(() => document.activeElement.localName), "body");
  await page.type("input", "1 2 3");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.$eval("input", ({ value }) => value), "1 2 3");
  assert.deepEqual([await fired(page, "gesture"), page.problems], [[], []]);
});

test("nothing shifts when the script arrives, however the page styles its pictures", async () => {
  const body = `<furiko-scene paused photo="room.png" fov="48"><img src="room.png" width="400"
    height="300" alt="The lab"></furiko-scene><p>Below</p>`;
  for (const [css, width] of [
    ["", 400],
    ["img { display: block; width: 100%; height: auto }", 640],
    ["main { width: 300px } img { max-width: 100%; height: auto }", 300],
  ]) {
    site.routes["furiko.js"] = "";
    const page = await site.open(body, { css });
    const below = () => page.$eval("p", (p) => p.getBoundingClientRect().top);
    const before = await below();
    delete site.routes["furiko.js"];
    await page.evaluate(() => import("./furiko.js?late").then(() => window.scene.ready));
    assert.equal(await below(), before);
    assert.equal((await sizeOf(page))[0], width);
    assert.equal(await page.$eval("img", (img) => getComputedStyle(img).visibility), "hidden");
  }
});

test("its default size holds at a fractional pixel ratio, in flex, and after display: none", async () => {
  const page = await site.open(`<div>${STILL}</div>`, {
    css: "div { width: 333.3px } .hidden { display: none } .row { display: flex }",
    viewport: { width: 400, height: 300, deviceScaleFactor: 1.25 },
  });
  for (const className of ["", "hidden", "", "row"]) {
    await page.$eval("div", (div, name) => (div.className = name), className);
    await nextFrames(page, 8);
    assert.deepEqual(await sizeOf(page), className === "hidden" ? [0, 0] : [333, 208], className);
  }
  assert.equal(await page.evaluate(() => window.part("canvas").width), 417);
  assert.ok((await screen(page)).count(isRed) > 20);
  assert.deepEqual(page.problems, []);
});

test("one that starts hidden is ready, and draws once it shows", async () => {
  const page = await site.open(`<div hidden>${STILL}</div>`);
  await page.$eval("div", (div) => (div.hidden = false));
  await nextFrames(page, 3);
  assert.ok(isRed((await screen(page)).at(await pixelOn(page, 1, 0.5))));
});

test("under a CSS transform it keeps its size, and a click finds the rod", async () => {
  const page = await site.open(STILL, {
    css: "furiko-scene { width: 400px; height: 300px; transform: scale(-0.5, 0.5) }",
  });
  const { x, y } = await pixelOn(page, 2, 0.7);
  await page.mouse.click(200 - (x - 200) / 2, 150 + (y - 150) / 2);
  assert.deepEqual(
    (await fired(page, "poke")).map(({ link }) => link),
    [2],
  );
  assert.equal(await page.evaluate(() => window.part("canvas").width), 400);
});

test("with touch-action: pan-y even a swipe from a rod scrolls, and a sideways drag still pulls", async () => {
  const css = `${LONG_PAGE.css} furiko-scene { touch-action: pan-y pinch-zoom }`;
  const page = await site.open(STILL, { ...LONG_PAGE, css });
  const rod = await pixelOn(page, 1, 0.2);
  await stroke(page, line(rod, 60, 5), { seconds: 1, pointerType: "touch" });
  const gestures = await fired(page, "gesture");
  assert.deepEqual([gestures[0].type, gestures.at(-1).type], ["pull", "release"]);

  await stroke(page, line(rod, 0, -80, 8), { seconds: 0.2, pointerType: "touch" });
  await page.waitForFunction(() => scrollY > 30);
  assert.equal((await fired(page, "gesture")).length, gestures.length);
});

test("inside a link, only a click beside the rig follows it", async () => {
  const page = await site.open(`<a href="#followed">${STILL}</a>`);
  const rod = await pixelOn(page, 1, 0.7);
  await page.mouse.click(rod.x, rod.y);
  await stroke(page, line(rod, 60, 0, 6), { seconds: 1 });
  const types = (await fired(page, "gesture")).map(({ type }) => type);
  assert.deepEqual(types, ["poke", ...Array(6).fill("pull"), "release"]);
  await page.click("furiko-scene >>> .pause");
  await page.keyboard.press("Enter");
  assert.deepEqual(await page.evaluate(() => [location.hash, window.scene.paused]), ["", true]);
  await page.mouse.click(20, 20);
  await page.waitForFunction(() => location.hash === "#followed");
});

test("the hint leaves the rig's base clear at any width, in both languages", async () => {
  for (const lang of ["en", "ja"]) {
    const tag = README_TAG.replace("<furiko-scene", "<furiko-scene paused");
    const page = await site.open(tag, { css: "", lang });
    for (const width of [260, 320, 400, 640]) {
      await page.$eval("main", ({ style }, width) => (style.width = `${width}px`), width);
      await nextFrames(page, 3);
      const { hint, base } = await page.evaluate(() => ({
        hint: window.part(".hint").getBoundingClientRect().toJSON(),
        base: [-0.25, 0.25].flatMap((x) =>
          [-0.25, 0.25].map((y) => window.scene.project([x, y, 0])),
        ),
      }));
      assert.ok(hint.width > 40);
      const isClear =
        base.every(({ x }) => x > hint.right) ||
        base.every(({ y }) => y < hint.top) ||
        base.every(({ y }) => y > hint.bottom);
      assert.ok(isClear, `${lang}, ${width} px`);
    }
  }
});

test("in a small scene, Pause stays clear of the rig, and Reset shows whole", async () => {
  const boxOf = (page, part) =>
    page.evaluate((part) => window.part(part).getBoundingClientRect().toJSON(), part);
  for (const [width, height, place] of [
    [100, 56, "0 0 0"],
    [160, 90, "0.9 0 0"],
    [240, 135, "-0.9 0 0"],
  ]) {
    const tag = README_TAG.replace("<furiko-scene", `<furiko-scene paused rig-position="${place}"`);
    const page = await site.open(tag, { head: README_HEAD, css: `main { width: ${width}px }` });
    const isWhole = (box) =>
      Math.min(box.width, box.height) >= 24 &&
      Math.min(box.left, box.top, width - box.right, height + 1 - box.bottom) >= 0;
    const pause = await boxOf(page, ".pause");
    const across = await page.evaluate(({ scene } = window) =>
      [-0.25, 0.25].map((x) => scene.project(scene.toWorld([x, 0, 0])).x),
    );
    assert.ok(isWhole(pause), `Pause at ${width} px`);
    assert.ok(across[1] < pause.left || across[0] > pause.right, `the rig at ${width} px`);

    await page.evaluate(({ scene } = window) => {
      scene.control = () => {
        throw new Error("A long story of what went wrong. ".repeat(9));
      };
      scene.step(2);
    });
    await nextFrames(page, 2);
    assert.ok(isWhole(await boxOf(page, ".reset")), `Reset at ${width} px`);
  }
});

test("colours and scale that change while it is hidden show when it does", async () => {
  const page = await site.open(STILL);
  for (const [hide, show, colour] of [
    ["display: none", "", [0, 255, 0]],
    ["content-visibility: hidden", "transform: scale(1.5); transform-origin: 0 0", [0, 0, 255]],
  ]) {
    const restyle = async (rules) => {
      await page.$eval("main", ({ style }, rules) => (style.cssText = rules), rules);
      await nextFrames(page, 3);
    };
    await restyle(hide);
    await restyle(`${hide}; --furiko-rod1: rgb(${colour})`);
    await restyle(`${show}; --furiko-rod1: rgb(${colour})`);
    const [{ x, y }, scale] = [await pixelOn(page, 1, 0.5), show ? 1.5 : 1];
    assert.deepEqual((await screen(page)).at({ x: x * scale, y: y * scale }), colour);
    assert.equal(await page.evaluate(() => window.part("canvas").width), 400 * scale);
  }
});

test("on paper of another shape, a banner is cropped and not squeezed", async () => {
  site.routes["disc.png"] = picture(400, 300, (x, y) =>
    Math.hypot(x - 150, y - 170) < 20 ? [0, 255, 0] : [170, 170, 170],
  );
  const page = await site.open(
    `<furiko-scene paused photo="disc.png" fov="48" fit="cover"></furiko-scene>`,
    {
      css: "furiko-scene { height: 200px } @media print { main { width: 300px } }",
    },
  );
  // As in printing, the element draws nothing after this event.
  await page.evaluate(() => {
    dispatchEvent(new Event("beforeprint"));
    CanvasRenderingContext2D.prototype.drawImage = () => {};
  });
  await page.emulateMediaType("print");
  const png = await page.screenshot();
  const disc = pixelsOf(png, (red, green) => red < 80 && green > 200);
  const [width, height] = ["x", "y"].map((axis) => new Set(disc.map((pixel) => pixel[axis])).size);
  assert.ok(Math.abs(width - 30) <= 2 && Math.abs(height - 30) <= 2, `${width} × ${height}`);
  assert.ok(pixelsOf(png, (...colour) => isRed(colour)).length > 10);
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  assert.equal(await page.evaluate(() => window.part(".print")), null);
});
