import assert from "node:assert/strict";
import test, { after } from "node:test";
import { launchBrowser, openPage } from "../../support/browser.js";
import { framesDrawn, pixelsOf, sceneReady } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";

const VIEWPORT = { width: 320, height: 200 };
const server = await startServer();
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.close()]));

async function openEmbed(t, hash) {
  const page = await openPage(browser, `${server.url}embed.html${hash}`, VIEWPORT);
  t.after(() => page.close());
  await page.evaluate(sceneReady);
  return page;
}

/** Where a point, in metres from the arm's centre, shows. The axles are 5 cm above the arm. */
const projectFromArm = (page, point) =>
  page.$eval(
    "furiko-scene",
    (scene, [x, y, z]) => scene.project([x, y, z + scene.simulation.geometry.axleHeight - 0.05]),
    point,
  );

function assertAt({ x, y }, expected) {
  assert.ok(Math.hypot(x - expected[0], y - expected[1]) < 0.05, `(${x}, ${y}) is not ${expected}`);
}

const tangent = (degrees) => Math.tan((degrees * Math.PI) / 180);

test("an empty hash gives pendsim's camera", async (t) => {
  const page = await openEmbed(t, "");
  assertAt(await projectFromArm(page, [0, 0, 0]), [160, 100]);
  assertAt(await projectFromArm(page, [0.25, -1.3, 0.15]), [160, 100]);
  // A point square to the line of sight shows the field of view.
  const slope = Math.hypot(0.26, 0.05) / Math.hypot(0.5, 2.6, 0.3);
  assertAt(await projectFromArm(page, [0.26, 0.05, 0]), [160 + (100 * slope) / tangent(17.5), 100]);
  assert.deepEqual(page.problems, []);
});

test("the vertical view widens until the horizontal one reaches hfov", async (t) => {
  const page = await openEmbed(t, "#fov=30&hfov=40&x=0.2&y=-2&z=0.1&ax=0.2&az=0.1");
  assertAt(await projectFromArm(page, [0.2, 0, 0.1 + 2 * tangent(15)]), [160, 0]);
  await page.setViewport({ width: 200, height: 320 });
  await page.evaluate(framesDrawn);
  assertAt(await projectFromArm(page, [0.2 + 2 * tangent(20), 0, 0.1]), [200, 160]);
});

test("a version 1 address sets attributes, colours and language, and follows a new hash", async (t) => {
  const page = await openEmbed(
    t,
    "#version=1&photo=assets%2Flab.webp&fov=40&camera-position=0.9+-2.7+1.25" +
      "&camera-target=0+0+0.72&look=lines&--furiko-rod1=%23ff00ff&lang=ja&paused",
  );
  assertAt(await page.$eval("furiko-scene", (scene) => scene.project([0, 0, 0.72])), [160, 100]);
  assert.equal(await page.evaluate(() => document.documentElement.lang), "ja");
  const colourOfRod = (scene) => getComputedStyle(scene).getPropertyValue("--furiko-rod1");
  assert.equal(await page.$eval("furiko-scene", colourOfRod), "#ff00ff");

  await page.evaluate(() => (location.hash = "rig=double-pendulum"));
  await page.waitForFunction(() => {
    const scene = document.querySelector("furiko-scene");
    return scene.simulation?.options.rig === "double-pendulum" && !scene.hasAttribute("photo");
  });
  assert.deepEqual(page.problems, []);
});

test("a bad hash is reported, sets nothing foreign, and still shows the rig", async (t) => {
  const page = await openEmbed(t, "#x=left&onload=window.ran=1&fov=900&version=2&%E0%A4%A");
  assert.equal(await page.evaluate(() => window.ran), undefined);
  for (const cause of [/x is "left"/, /"onload" is not an option/, /version is 2/]) {
    assert.match(page.problems.join("\n"), cause);
  }
  assert.ok(await page.$eval("furiko-scene", (scene) => scene.renderInfo.frames > 0));
});

test("in an iframe it is transparent, has no scroll bars, and lets the page scroll", async (t) => {
  const home = await startServer({
    routes: {
      "host.html": `<!doctype html><body style="margin: 0; height: 2000px; background: lime">
        <iframe src="${server.url}embed.html" width="320" height="200" style="border: 0"></iframe>`,
    },
  });
  const page = await openPage(browser, `${home.url}host.html`, VIEWPORT);
  t.after(() => page.close().then(home.close));
  const frame = await (await page.$("iframe")).contentFrame();
  await frame.evaluate(sceneReady);
  await frame.evaluate(framesDrawn);

  const isLime = (red, green, blue) => red === 0 && green === 255 && blue === 0;
  const share = pixelsOf(await page.screenshot(), isLime).length / (320 * 200);
  assert.ok(share > 0.7 && share < 0.995, `the host shows in ${share} of it`);
  assert.equal(await frame.evaluate(() => document.documentElement.scrollHeight), 200);
  await page.mouse.move(160, 100);
  await page.mouse.wheel({ deltaY: 80 });
  await page.waitForFunction(() => scrollY > 0);
});
