// The two-wheeler's area, by mouse, finger and keys.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser } from "../../support/browser.js";
import { startServer } from "../../support/server.js";
import { pixelDistance } from "../../web/tools/camera/fixtures.js";
import { CORNERS, phonePhoto } from "./photos.js";
import { PHONE, SCENE, StudioPage } from "./studio-page.js";

const [browser, server] = await Promise.all([
  launchBrowser({ args: ["--disable-3d-apis"] }),
  startServer(),
]);
after(() => Promise.all([browser.close(), server.close()]));

/** Runs in the page: the pixels of the photo on which the running scene has its area's corners. */
async function cornersOnPhoto(scene) {
  await scene.ready;
  const { width, height } = JSON.parse(localStorage["furiko.studio"]).photo;
  const { projectPoint, vector } = await import("./camera.js");
  const numbers = (name) => (scene.getAttribute(name) ?? "0").split(" ").map(Number);
  const [[verticalFov], [roll], [turn]] = ["fov", "camera-roll", "rig-rotation"].map(numbers);
  const [position, target] = ["camera-position", "camera-target"].map(numbers);
  const camera = { width, height, verticalFov, roll, position, target };
  return scene.simulation.area.map(([x, y]) =>
    projectPoint(camera, vector.rotate([x, y, 0], [0, 0, turn * vector.DEGREE])),
  );
}

for (const [hand, viewport] of [
  ["mouse", undefined],
  ["finger", PHONE],
]) {
  test(`a drag by ${hand} marks the floor that it covers; keys move a corner, and the tag keeps it`, async (t) => {
    const studio = await StudioPage.open(browser, server, { viewport });
    t.after(() => studio.close());
    await studio.drop(["lab.jpg", await phonePhoto(studio.page)]);
    await studio.markCorners(CORNERS);
    await studio.press("Rig");
    await studio.chooseRig("two-wheeler");
    const { area: usual } = await studio.attributes();

    const [from, to] = [
      { x: 150, y: 1450 },
      { x: 1700, y: 900 },
    ];
    await studio.drag(from, to);
    const found = await studio.page.$eval(SCENE, cornersOnPhoto);
    for (const corner of [from, to, { x: from.x, y: to.y }, { x: to.x, y: from.y }]) {
      const miss = Math.min(...found.map((pixel) => pixelDistance(pixel, corner)));
      assert.ok(miss < 12, `${miss} px`);
    }
    await studio.press("Undo");
    assert.equal((await studio.attributes()).area, usual);
    await studio.press("Redo");

    await studio.focus("Corner 3 of the area");
    await studio.page.keyboard.press("ArrowLeft");
    const moved = await studio.handleAt("Corner 3 of the area");
    assert.ok(moved.x < to.x - 4 && Math.abs(moved.y - to.y) < 12, JSON.stringify(moved));
    const { area } = await studio.attributes();
    await studio.dragHandle("Corner 3 of the area", { x: 300, y: 1400 });
    assert.equal((await studio.attributes()).area, area, "a dent is refused");

    const tag = await studio.code();
    assert.ok(tag.includes(`area="${area}"`));
    await studio.press("Rig");
    await studio.chooseRig("acrobot");
    assert.doesNotMatch(await studio.code(), /area=/);
    await studio.paste(tag);
    await studio.press("Close");
    assert.deepEqual([await studio.code(), studio.page.problems], [tag, []]);
  });
}

test("the first area lies in the photo, and no area or message gets in a phone's way", async (t) => {
  const studio = await StudioPage.open(browser, server, { viewport: PHONE });
  t.after(() => studio.close());
  const { page } = studio;
  await studio.drop(["lab.jpg", await phonePhoto(page)]);
  await studio.markCorners(CORNERS);
  await studio.press("Rig");
  await studio.drag({ x: 900, y: 1330 }, { x: 900, y: 1330 });
  await studio.chooseRig("two-wheeler");
  assert.equal(await studio.shows("Shrink it to fit"), false);

  await studio.paste((await studio.code()).replace(/area="[^"]*"/, 'area="-3 -1 3 -1 3 1 -3 1"'));
  const obstacles = await page.evaluate(() => {
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    scrollTo(0, 0);
    const coversSteps = box(".message").top < box(".steps").bottom;
    scrollTo(0, document.body.scrollHeight);
    const coversNext = box(".message").bottom > box(".next").top;
    return [coversSteps, coversNext, document.documentElement.scrollWidth];
  });
  assert.deepEqual(obstacles, [false, false, PHONE.width]);
});
