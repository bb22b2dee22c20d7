import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import { after, before, test } from "node:test";
import { seededRoom } from "../../../scripts/bench/rooms/furnish.js";
import { errorOfVertical, photograph } from "../../../scripts/bench/rooms/photograph.js";
import { floorPoint, projectPoint } from "../../../web/tools/camera/index.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { startServer } from "../../support/server.js";
import { jpegWithExif, pixelDistance } from "../../web/tools/camera/fixtures.js";
import { quartered } from "./photos.js";
import { StudioPage } from "./studio-page.js";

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
  assert.match(await studio.text("#fit"), /Floor found from the photo/);
  assert.match(await studio.text(".lens-note"), /measured from the photo's edges/);
  assert.ok(await studio.page.$("#lines .grid"));

  const foot = { x: 400, y: 650 };
  assert.ok(floorPoint(ROOM.camera, foot));
  await studio.click("#next");
  assert.ok(await studio.page.$("#outside[hidden]"));
  await studio.dragHandle("foot", foot);
  await studio.click("#next");
  await studio.click("#copy");
  assert.ok(await studio.page.$("#doubt[hidden]"));
  const camera = checkedCamera(await studio.page.evaluate(() => navigator.clipboard.readText()));
  assert.ok(pixelDistance(projectPoint(camera, [0, 0, 0]), foot) < 3);
  assert.deepEqual(studio.page.problems, []);
});

test("misleading EXIF is corrected, and what the user mends or sets stays", async (t) => {
  const studio = await open(t);
  const file = ["room.jpg", jpegWithExif({ FocalLengthIn35mmFilm: 14 }, PHOTO)];
  await studio.drop(file);
  assert.match(await studio.text(".lens-note"), /EXIF data says .* does not fit/);
  const { edges, found } = await studio.draft();
  await studio.dragHandle("edge-0-to", { x: edges[0].to.x + 12, y: edges[0].to.y });
  await studio.click("#next");
  await studio.set("#light-direction", "77");
  const mended = await studio.draft();
  assert.notDeepEqual(mended.edges, edges);

  await studio.reload();
  await studio.click("#step-floor");
  await studio.drop(file);
  assert.deepEqual((await studio.draft()).edges, mended.edges);
  await studio.click("#find-floor");
  assert.match(await studio.text("#message-text"), /replaced your marks/);
  assert.equal((await studio.draft()).lightDirection, 77);
  checkedCamera(await studio.code());

  await studio.click("#step-rig");
  await studio.click("#use-light");
  const { lightElevation, styles } = await studio.draft();
  assert.ok(
    Math.abs(lightElevation - found.light.lightElevation) < 10 && styles["--furiko-shadow"] > 0,
  );
});

test("an edit made while the search runs has the last word", async (t) => {
  const studio = await open(t);
  await studio.drop(["room.jpg", PHOTO]);
  await studio.click("#clear-edges");
  await studio.page.evaluate(async () => {
    document.querySelector("#find-floor").click();
    await Promise.resolve();
    document.querySelector("#add-edge").click();
  });
  await studio.idle();
  assert.equal((await studio.draft()).edges.length, 1);
});

test("a photo without a room asks for marks, and a sideways one is searched again once turned", async (t) => {
  const studio = await open(t);
  await studio.drop(["plain.png", await quartered(studio.page, "image/png", 1200, 900)]);
  assert.match(await studio.text("#fit"), /please mark it/);
  assert.ok(await studio.page.$("#corners-0"));
  await studio.drop(["room.jpg", jpegWithExif({ Orientation: 8 }, PHOTO)]);
  await studio.click("#step-photo");
  await studio.click("#turn-photo");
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
  await page.$eval("#restore-photo", (button) => button.click());
  assert.equal(await page.$eval("#stage", (stage) => stage.getAttribute("camera-roll")), null);
  assert.deepEqual(page.problems, []);
});
