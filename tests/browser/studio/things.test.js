// Things in front: from strokes on the photo to a served zip, and back.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { STRICT_POLICY, sceneReady } from "../../support/scenes.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { startServer } from "../../support/server.js";
import { picture } from "../element/homepage.js";
import { SCENE, StudioPage } from "./studio-page.js";

/** A green cabinet, and a brown table that runs off the photo. */
const PHOTO = picture(1200, 800, (x, y) => {
  if (y >= 740) return [130, 90, 40];
  return x >= 300 && x < 900 && y >= 60 && y < 700 ? [40, 110, 60] : [200, 200, 200];
});
const CORNERS = [
  { x: 293, y: 54 },
  { x: 906, y: 52 },
  { x: 908, y: 707 },
  { x: 294, y: 705 },
];

let browser, server;
before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer()])));
after(() => Promise.all([browser.close(), server.close()]));

async function openTool(t) {
  const studio = await StudioPage.open(browser, server);
  t.after(() => studio.close());
  await studio.drop(["room.png", PHOTO]);
  await studio.press("Rig");
  await studio.unfold("Things in front");
  return studio;
}

async function thingsOf(studio, count) {
  await studio.page.waitForFunction(
    (count) =>
      (JSON.parse(localStorage.getItem("furiko.studio")).foreground?.things.length ?? 0) === count,
    {},
    count,
  );
  return (await studio.draft()).foreground?.things;
}

function assertBounds({ outlines }, wanted) {
  const [xs, ys] = [0, 1].map((axis) => outlines.flat().filter((_, i) => i % 2 === axis));
  const found = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  assert.ok(
    found.every((place, i) => Math.abs(place - wanted[i]) <= 2),
    `${found}`,
  );
}

/** In the page: how many pixels of the rig show over the cabinet. */
async function rigOverCabinet(selector) {
  const scene = document.querySelector(selector);
  await scene.ready;
  const context = scene.snapshot({ width: 300, height: 200 }).getContext("2d");
  const { data } = context.getImageData(80, 20, 140, 150);
  return data.filter((value, index) => index % 4 === 0 && Math.abs(value - 40) > 20).length;
}

test("rough corners snap to a thing, which hides the rig in the served zip and comes back from it", async (t) => {
  const studio = await openTool(t);
  const { page } = studio;
  assert.ok((await page.evaluate(rigOverCabinet, SCENE)) > 50);
  for (const corner of [...CORNERS, CORNERS[0]]) await studio.drag(corner, corner);
  const [cabinet] = await thingsOf(studio, 1);
  assertBounds(cabinet, [300, 60, 900, 700]);

  await studio.dragHandle("The thing's foot", { x: 600, y: 790 });
  assert.equal(await page.evaluate(rigOverCabinet, SCENE), 0);
  await studio.dragHandle("The thing's foot", { x: 600, y: 300 });
  assert.ok((await page.evaluate(rigOverCabinet, SCENE)) > 50);
  await studio.press("Undo");

  await studio.drag({ x: 8, y: 733 }, { x: 1192, y: 746 });
  const things = await thingsOf(studio, 2);
  assertBounds(things[1], [0, 740, 1200, 800]);
  assert.equal(things[1].foot, null);
  await studio.reload();
  assert.deepEqual(await thingsOf(studio, 2), things);

  const tag = await studio.code();
  assert.match(tag, / foreground="[\w/-]*foreground-\w+\.json"/);
  const zip = await studio.downloadZip();
  const routes = Object.fromEntries(
    Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, Buffer.from(bytes)]),
  );
  const named = (ending) => Object.keys(routes).find((name) => name.endsWith(ending));
  const site = await startServer({ routes, headers: STRICT_POLICY });
  t.after(() => site.close());
  const served = await openPage(browser, site.url + named("/index.html"));
  await served.evaluate(sceneReady);
  assert.equal(await served.evaluate(rigOverCabinet, "furiko-scene"), 0);
  assert.deepEqual(served.problems, []);
  await served.close();

  const resumed = await StudioPage.open(browser, server);
  t.after(() => resumed.close());
  await resumed.drop(["site.zip", zip]);
  assert.deepEqual(await thingsOf(resumed, 2), things);

  // A pasted tag awaits the file, and takes it by itself.
  const pasted = await StudioPage.open(browser, server);
  t.after(() => pasted.close());
  await pasted.paste(tag);
  await pasted.drop(["room.png", PHOTO]);
  await pasted.drop([
    "foreground.json",
    strFromU8(routes[named(/foreground-\w+\.json/.exec(tag)[0])]).slice(0, 90),
  ]);
  assert.match(await pasted.message(), /cannot be used.*damaged/);
  await pasted.drop(["foreground.json", routes[named(/foreground-\w+\.json/.exec(tag)[0])]]);
  assert.deepEqual(await thingsOf(pasted, 2), things);
});

test("the keyboard draws an outline, and Delete and Undo take a thing away and back", async (t) => {
  const studio = await openTool(t);
  const { keyboard } = studio.page;
  await studio.focus("Pen. Enter sets a point, and twice closes the outline");
  await keyboard.down("Shift");
  for (const key of ["Enter", "ArrowRight", "Enter", "ArrowDown", "Enter", "Enter"])
    await keyboard.press(key);
  await keyboard.up("Shift");
  const things = await thingsOf(studio, 1);
  await studio.press("Delete");
  await thingsOf(studio, 0);
  assert.equal((await studio.attributes()).foreground, undefined);
  await studio.press("Undo");
  assert.deepEqual(await thingsOf(studio, 1), things);
});

test("an outline's corners outlast other steps and a reload, and Undo takes back only the last", async (t) => {
  const studio = await openTool(t);
  await studio.set("Size", "80");
  for (const corner of [...CORNERS, { x: 100, y: 400 }]) await studio.drag(corner, corner);
  await studio.chord("Control", "z");
  const { outline, size } = await studio.draft();
  assert.deepEqual([outline.length, size], [4, 0.8]);
  await studio.next();
  await studio.reload();
  assert.match(await studio.words(), /outline .* is not closed/);
  await studio.press("Close the outline");
  assertBounds((await thingsOf(studio, 1))[0], [300, 60, 900, 700]);
  await studio.press("Undo");
  assert.deepEqual((await studio.draft()).outline, outline);
});
