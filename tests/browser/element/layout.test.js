// The README's tag among the styles that sites have, in every browser.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openTab, reasonToSkip } from "../../support/any-browser.js";
import { STRICT_POLICY, framesDrawn, pixelsOf, sceneReady } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";
import { README_HEAD, README_TAG, UPRIGHT, picture, readmeFiles } from "./homepage.js";

const TAG = README_TAG.replace("<furiko-scene", "<furiko-scene paused");
const SMALL = TAG.replace('width="1600" height="900"', 'width="160" height="90"');
const LINK = README_HEAD.replace(/<script.*<\/script>/, "");

/** Markup, and rules for its column, `&`, which is 320 px wide. */
const PLACES = {
  plain: [TAG, ""],
  small: [SMALL, ""],
  centredText: [SMALL, "& { text-align: center }"],
  centredBlock: [SMALL, "& img { display: block; margin: 10px auto }"],
  right: [SMALL, "& { text-align: right }"],
  rightToLeft: [SMALL, "& { direction: rtl }"],
  floated: [`${SMALL}Text`, "& img { float: right; margin: 0 8px 8px 16px }"],
  half: [TAG, "& img { width: 50% }"],
  low: [TAG, "& img { width: auto; max-height: 90px }"],
  banner: [TAG, "& img { width: 100%; aspect-ratio: 4; object-fit: cover }"],
  linked: [`<a href="#">${SMALL}</a>`, "& { text-align: center }"],
  inPicture: [SMALL.replace(/<img.*?>/, "<picture>$&</picture>"), "& { text-align: center }"],
  zoomed: [SMALL, "& { zoom: 0.5; text-align: center }"],
  flexed: [SMALL, "& { display: flex; justify-content: center }"],
};

/** The picture is not there, so each must be 320 × 180 by its attributes. */
const ABSENT = {
  missing: TAG.replaceAll("lab.jpg", "missing.jpg"),
  lazy: TAG.replace("<img src", "<img data-src"),
  onePixel: TAG.replace('<img src="lab.jpg"', '<img src="dot.png" data-src="lab.jpg"'),
  nested: TAG.replaceAll("lab.jpg", "missing.jpg").replace(/<img.*?>/, "<picture>$&</picture>"),
};

const server = await startServer({
  headers: STRICT_POLICY,
  routes: { ...readmeFiles(), "dot.png": picture(1, 1) },
});
after(server.close);

/** Opens a page without the script. */
async function open(tab, head, places) {
  const entries = Object.entries(places);
  const rules = entries.map(([id, [, css]]) => css.replaceAll("&", `#${id}`));
  server.routes["site.css"] = `body { margin: 0 } main > div { width: 320px; display: flow-root }
    ${rules.join("\n")}`;
  server.routes["page.html"] = `<!doctype html><html lang="en"><meta charset="utf-8">
    <link rel="stylesheet" href="site.css">${head}
    <main>${entries.map(([id, [html]]) => `<div id="${id}">${html}</div>`).join("")}</main>`;
  await tab.goto(`${server.url}page.html?${Object.keys(places)}`);
}

async function runScript() {
  await import(new URL("furiko/furiko.js", location.href).href);
  await Promise.all([...document.querySelectorAll("furiko-scene")].map((scene) => scene.ready));
}

/** In the page: the box of what is seen in each column, and that column's height. */
function boxesOf(selector) {
  const boxes = [...document.querySelectorAll("main > div")].map((column) => {
    const seen = column.querySelector(selector);
    const shown = seen.shadowRoot?.querySelector("canvas") ?? seen;
    const [inner, outer] = [shown, column].map((box) => box.getBoundingClientRect());
    const sides = [inner.left - outer.left, inner.top - outer.top, inner.width, inner.height];
    return [column.id, [...sides, outer.height].map(Math.round)];
  });
  return Object.fromEntries(boxes);
}

for (const browser of ["chromium", "firefox", "webkit"]) {
  test(browser, { skip: reasonToSkip(browser) }, async (t) => {
    const tab = await openTab(browser);
    t.after(tab.close);
    const settled = async () => {
      await tab.evaluate(framesDrawn);
      // The element refits in a task of its own, which comes before this one.
      await tab.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
      return tab.evaluate(boxesOf, "furiko-scene");
    };

    await t.test("the scene takes its picture's place, also if it starts hidden", async () => {
      await open(tab, LINK, PLACES);
      const pictures = await tab.evaluate(boxesOf, "img");
      assert.deepEqual(pictures.plain, [0, 0, 320, 180, 180]);
      await tab.evaluate(() => void (document.querySelector("main").hidden = true));
      await tab.evaluate(runScript);
      await tab.evaluate(() => void (document.querySelector("main").hidden = false));
      assert.deepEqual(await settled(), pictures);

      const resize = (width) =>
        document.querySelectorAll("main > div").forEach(({ style }) => (style.width = width));
      await tab.evaluate(resize, "100px");
      assert.deepEqual((await settled()).small, [0, 0, 100, 56, 56]);
      await tab.evaluate(resize, "");
      assert.deepEqual(await settled(), pictures);
    });

    await t.test("it keeps its size without its picture, with or without furiko.css", async () => {
      const places = Object.entries(ABSENT).map(([id, tag]) => [id, [tag, ""]]);
      for (const head of [LINK, ""]) {
        await open(tab, head, Object.fromEntries(places));
        await tab.evaluate(runScript);
        for (const [id, [, , width, height]] of Object.entries(await settled())) {
          // Without the sheet, the picture stands on a line of text, with a gap below.
          assert.ok(width === 320 && height >= 180 && height < 186, `${id}: ${width} × ${height}`);
        }
      }
    });

    await t.test("it fills whatever box the page gives it", async () => {
      const given = (rules, column = "") => [SMALL, `& furiko-scene { ${rules} } & { ${column} }`];
      await open(tab, LINK, {
        tall: given("display: block; min-height: 200px"),
        short: given("display: block; max-height: 50px"),
        padded: given("display: block; padding: 10px"),
        wide: given("width: 300px"),
        grown: given("flex: 1", "display: flex; flex-direction: column; min-height: 150px"),
        vertical: given("width: 200px; height: 100px", "writing-mode: vertical-lr"),
      });
      await tab.evaluate(runScript);
      assert.deepEqual(await settled(), {
        tall: [0, 0, 320, 200, 200],
        short: [0, 0, 320, 50, 50],
        padded: [0, 0, 320, 110, 110],
        wide: [0, 0, 300, 90, 90],
        grown: [0, 0, 320, 150, 150],
        vertical: [0, 0, 200, 100, 100],
      });
    });

    await t.test("a menu without a z-index covers all of it", async () => {
      const css = "& nav { position: absolute; width: 320px; height: 180px; background: lime }";
      await open(tab, LINK, {
        menu: [`<nav></nav>${TAG.replace("paused", "paused overlay")}`, css],
      });
      await tab.evaluate(runScript);
      await settled();
      const lime = pixelsOf(await tab.screenshot(), (r, g, b) => r + b === 0 && g === 255);
      assert.equal(lime.length, 320 * 180);
    });

    await t.test("under CSS zoom a click lands where it points, and it stays sharp", async () => {
      for (const zoom of [0.8, 1.5]) {
        const tag = TAG.replace("paused", `paused ${UPRIGHT}`);
        await open(tab, README_HEAD, { [`zoom${zoom * 10}`]: [tag, `& { zoom: ${zoom} }`] });
        await tab.evaluate(sceneReady);
        await tab.evaluate(framesDrawn);
        await tab.evaluate(() => {
          const { shadowRoot } = document.querySelector("furiko-scene");
          const note = ([{ addedNodes }]) => (window.ripple ??= addedNodes[0].style);
          new MutationObserver(note).observe(shadowRoot.querySelector(".stage"), {
            childList: true,
          });
        });
        await tab.click(40 * zoom, 120 * zoom);
        const [x, y, width] = await tab.evaluate(async () => {
          while (!window.ripple) await new Promise(requestAnimationFrame);
          const { shadowRoot } = document.querySelector("furiko-scene");
          return [
            parseFloat(window.ripple.left),
            parseFloat(window.ripple.top),
            shadowRoot.querySelector("canvas").width,
          ];
        });
        assert.ok(Math.hypot(x - 40, y - 120) < 2, `${zoom}: ${x}, ${y}`);
        assert.equal(width, 320 * Math.max(1, zoom));
      }
    });
  });
}
