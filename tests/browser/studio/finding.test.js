import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import { after, before, test } from "node:test";
import { seededRoom } from "../../../scripts/bench/rooms/furnish.js";
import { errorOfVertical, photograph } from "../../../scripts/bench/rooms/photograph.js";
import { floorPoint, projectPoint } from "../../../web/tools/camera/index.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { byRole, find, trigger } from "../../support/controls.js";
import { startServer } from "../../support/server.js";
import { jpegWithExif, pixelDistance } from "../../web/tools/camera/fixtures.js";
import { quartered } from "./photos.js";
import { PHONE, SCENE, StudioPage } from "./studio-page.js";

const SIZE = { width: 1024, height: 768 };
const ROOM = seededRoom(8, SIZE, { heading: 50, pitch: 18 });
const PHOTO = photograph(ROOM);

let browser, server;
before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer()])));
after(() => Promise.all([browser?.close(), server?.close()]));

async function open(t) {
  const studio = await StudioPage.open(browser, server);
  t.after(() => studio.close());
  return studio;
}

/** The camera that a tag describes, which must be the room's. */
function checkedCamera(tag) {
  const numbers = (name) => (tag.match(`\\s${name}="([^"]+)"`)?.[1] ?? "0").split(" ").map(Number);
  const camera = {
    ...SIZE,
    verticalFov: numbers("fov")[0],
    position: numbers("camera-position"),
    target: numbers("camera-target"),
    roll: numbers("camera-roll")[0],
  };
  assert.ok(errorOfVertical(camera, ROOM.camera) < 1, tag);
  assert.ok(Math.abs(camera.verticalFov - ROOM.camera.verticalFov) < 2, tag);
  return camera;
}

test("from a dropped room to a right tag takes one drag and three clicks", async (t) => {
  const studio = await open(t);
  await studio.context.overridePermissions(server.url, [
    "clipboard-read",
    "clipboard-sanitized-write",
  ]);
  await studio.drop(["room.jpg", PHOTO]);
  assert.match(await studio.words(), /Floor found from the photo/);
  assert.match(await studio.words(), /measured from the photo's edges/);
  assert.ok(await studio.page.$(".lines .grid"));

  const foot = { x: 400, y: 650 };
  assert.ok(floorPoint(ROOM.camera, foot));
  await studio.next();
  assert.equal(await studio.shows("Shrink it to fit"), false);
  await studio.dragHandle("Move the rig", foot);
  await studio.next();
  await studio.press("Copy");
  assert.equal(await studio.shows("Go to the floor"), false);
  const camera = checkedCamera(await studio.page.evaluate(() => navigator.clipboard.readText()));
  assert.ok(pixelDistance(projectPoint(camera, [0, 0, 0]), foot) < 3);
  assert.deepEqual(studio.page.problems, []);
});

test("on a phone, a found floor's verdict and Height show with the photo", async (t) => {
  const studio = await StudioPage.open(browser, server, { viewport: PHONE });
  t.after(() => studio.close());
  await studio.drop(["room.jpg", PHOTO]);
  const height = await (await find(studio.page, "textbox", "Height (m)")).boundingBox();
  const next = await (await find(studio.page, "button", "Next: place the rig")).boundingBox();
  assert.ok(height.y + height.height < next.y, `${height.y} of ${next.y}`);
});

test("misleading EXIF is corrected, and what the user mends or sets stays", async (t) => {
  const studio = await open(t);
  const file = ["room.jpg", jpegWithExif({ FocalLengthIn35mmFilm: 14 }, PHOTO)];
  await studio.drop(file);
  assert.match(await studio.words(), /EXIF data says .* does not fit/);
  const { edges, found } = await studio.draft();
  await studio.dragHandle("Edge 1 (Upright), end 2", { x: edges[0].to.x + 12, y: edges[0].to.y });
  await studio.next();
  await studio.unfold("Light");
  await studio.set("Direction", "77");
  const mended = await studio.draft();
  assert.notDeepEqual(mended.edges, edges);

  await studio.reload();
  await studio.press("Floor");
  await studio.drop(file);
  assert.deepEqual((await studio.draft()).edges, mended.edges);
  await studio.press("Find the floor for me");
  assert.match(await studio.message(), /replaced your marks/);
  assert.equal((await studio.draft()).lightDirection, 77);
  checkedCamera(await studio.code());

  await studio.press("Rig");
  await studio.unfold("Light");
  await studio.press("Use the suggestion");
  const { lightElevation, styles } = await studio.draft();
  assert.ok(
    Math.abs(lightElevation - found.light.lightElevation) < 10 && styles["--furiko-shadow"] > 0,
  );
});

test("an edit made while the search runs has the last word", async (t) => {
  const studio = await open(t);
  await studio.drop(["room.jpg", PHOTO]);
  await studio.unfold("Change the marks");
  await studio.press("Remove all");
  const names = ["Find the floor for me", "Add an edge"];
  const buttons = await Promise.all(names.map((name) => find(studio.page, "button", name)));
  await studio.page.evaluate(
    async (search, add) => {
      search.click();
      await Promise.resolve();
      add.click();
    },
    ...buttons,
  );
  await studio.idle();
  assert.equal((await studio.draft()).edges.length, 1);
});

test("a photo without a room asks for marks, and a sideways one is searched again once turned", async (t) => {
  const studio = await open(t);
  await studio.drop(["plain.png", await quartered(studio.page, "image/png", 1200, 900)]);
  assert.match(await studio.words(), /please mark it/);
  assert.ok(await studio.shows("Corner 1"));
  await studio.drop(["room.jpg", jpegWithExif({ Orientation: 8 }, PHOTO)]);
  await studio.press("Photo");
  await studio.press("Turn 90°");
  checkedCamera(await studio.code());
});

test("the home page finds a dropped photo's floor, and fetches the finder only then", async (t) => {
  const page = await openPage(browser, `${server.url}index.html`);
  t.after(() => page.close());
  await page.waitForFunction(() => document.querySelector("#stage")?.simulation);
  const isFetched = () =>
    page.evaluate(() =>
      performance.getEntriesByType("resource").some(({ name }) => /camera-vision/.test(name)),
    );
  assert.equal(await isFetched(), false);

  const folder = fs.mkdtempSync(`${os.tmpdir()}/furiko-room-`);
  t.after(() => fs.rmSync(folder, { recursive: true }));
  fs.writeFileSync(`${folder}/room.jpg`, PHOTO);
  await (await page.$(".stage-controls [type=file]")).uploadFile(`${folder}/room.jpg`);
  await page.waitForSelector("#photo-report ::-p-text(edges show the floor)");
  checkedCamera(await page.$eval("#snippet", (snippet) => snippet.textContent));
  assert.equal(await isFetched(), true);
  await trigger(page, "Back to the rendered room");
  assert.equal(await page.$eval("#stage", (stage) => stage.getAttribute("camera-roll")), null);
  assert.deepEqual(page.problems, []);
});

test("edits in a second tab are no loss to the first, whose work stays in Undo", async (t) => {
  const studio = await open(t);
  await studio.drop(["room.jpg", PHOTO]);
  await studio.next();
  await studio.set("Size", "70");
  const second = await studio.openTab();
  await second.press("Publish");
  await second.page.focus(byRole("textbox", "Caption, also for screen readers"));
  await second.page.keyboard.type("A caption. ".repeat(10));
  await second.type("What the photo shows (alt text)", "Room 12");
  await studio.page.bringToFront();
  await studio.page.waitForSelector(`${SCENE}[label="${"A caption. ".repeat(10).trim()}"]`);
  assert.deepEqual([await studio.message(), await studio.step()], ["", "Rig"]);
  const undone = [];
  for (let i = 0; i < 2; i++) {
    await studio.press("Undo");
    const { caption, size } = await studio.draft();
    undone.push([caption, size]);
  }
  assert.deepEqual(undone, [
    ["", 0.7],
    ["", 1],
  ]);
});

test("the rig keeps its spot as a found floor's photo is turned round", async (t) => {
  const studio = await open(t);
  await studio.drop(["room.jpg", PHOTO]);
  await studio.next();
  const foot = { x: 400, y: 650 };
  await studio.dragHandle("Move the rig", foot);
  for (let i = 0; i < 4; i++) {
    await studio.press("Photo");
    await studio.press("Turn 90°");
  }
  assert.ok(pixelDistance(projectPoint(checkedCamera(await studio.code()), [0, 0, 0]), foot) < 3);
});
