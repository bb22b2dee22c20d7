import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { zipSync } from "fflate";
import { launchBrowser } from "../../support/browser.js";
import { descriptionOf } from "../../support/controls.js";
import { sceneReady } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";
import {
  blackPng,
  fspyParameters,
  fspyProject,
  jpegWithExif,
  pixelDistance,
  pngWithExif,
  posedCamera,
  webpWithExif,
} from "../../web/tools/camera/fixtures.js";
import { projectPoint } from "../../../web/tools/camera/index.js";
import { CORNERS, phonePhoto, quartered, redQuarter } from "./photos.js";
import { STAGE_PHOTO, SCENE, StudioPage } from "./studio-page.js";

const read = (name) => fs.readFileSync(new URL(name, import.meta.url));
const AVIF = read("fixtures/red-top-left.avif");
let browser, server, studio;

before(async () => {
  // These tests are not about drawing, and the line drawing is far quicker than software WebGL.
  [browser, server] = await Promise.all([
    launchBrowser({ args: ["--disable-3d-apis"] }),
    startServer(),
  ]);
});
after(() => Promise.all([browser?.close(), server?.close()]));
beforeEach(async () => (studio = await StudioPage.open(browser, server)));
afterEach(() => studio.close());

const message = () => studio.message();
const photo = () => studio.page.evaluate(redQuarter, STAGE_PHOTO);
const draft = () => studio.page.evaluate(() => localStorage.getItem("furiko.studio"));

test("JPEG, PNG and WebP stand upright in all eight orientations, and so does a turned AVIF", async () => {
  const corners = ["top left", "top right", "bottom right", "bottom left"];
  const formats = {
    jpeg: jpegWithExif,
    png: pngWithExif,
    webp: webpWithExif,
  };
  for (const [format, withExif] of Object.entries(formats)) {
    const plain = await quartered(studio.page, `image/${format}`, 160, 96);
    for (let orientation = 1; orientation <= 8; orientation++) {
      await studio.drop([`room.${format}`, withExif({ Orientation: orientation }, plain)]);
      const expected = `${orientation > 4 ? "96×160" : "160×96"} ${corners[(orientation - 1) % 4]}`;
      assert.equal(await photo(), expected, `${format}, orientation ${orientation}`);
    }
  }
  await studio.drop(["room.avif", read("fixtures/turned-clockwise.avif")]);
  assert.equal(await photo(), "96×160 top right");
  await studio.drop(["room.avif", AVIF]);
  assert.equal(await photo(), "160×96 top left");
  assert.match(await studio.words(), /no EXIF/);
  await studio.press("Photo");
  await studio.press("Turn 90°");
  assert.equal(await photo(), "96×160 top right");
});

test("each bad file gets its cause and a way out, and the work stays", async () => {
  const jpeg = await phonePhoto(studio.page);
  await studio.drop(["lab.jpg", jpeg]);
  await studio.dragHandle("Corner 1", CORNERS[0]);
  const work = await draft();
  const heic = Buffer.from(
    AVIF.toString("latin1").replace(/avif/g, "heic").replace("av01", "hvc1"),
    "latin1",
  );
  const huge = blackPng(8, 8);
  huge.writeUInt32BE(12_500_001, 16);
  const scrambled = blackPng(99, 99).fill(7, 41, 50);
  const wide = fspyParameters(posedCamera({ heading: 0, pitch: 20, width: 1920, height: 1080 }));
  const files = [
    ["phone.heic", heic, /cannot decode HEIC.*JPEG/],
    ["<b>notes.jpg", "Some notes.", /^<b>notes\.jpg: This is not a picture.*Choose/],
    ["empty.jpg", "", /empty.*again/],
    ["half.jpg", jpeg.subarray(0, jpeg.length / 2), /cut off.*again/],
    ["scrambled.png", scrambled, /PNG file is damaged/],
    ["huge.png", huge, /12500001 × 8.*100 megapixels.*Scale/],
    ["icon.png", blackPng(16, 16), /too small/],
    ["raw.fspy", fspyProject({ cameraParameters: null }), /no calibrated camera.*In fSpy/],
    ["next.fspy", fspyProject({}, jpeg, 2), /version 2.*JSON/],
    ["other.json", JSON.stringify(wide), /1920 × 1080.*another shape/],
    ["holiday.zip", zipSync({ "a.jpg": jpeg, "b.jpg": jpeg }), /too many files/],
    ["nothing.zip", zipSync({ ".DS_Store": jpeg }), /empty/],
    ["studio.json", '{"version": 2, "lensBy": 5}', /file of the studio is damaged/],
    ["next.html", '<furiko-scene version="2"></furiko-scene>', /version 2/],
    ["long.html", '<furiko-scene parameters="length1: 900"></furiko-scene>', /length1.*900/],
  ];
  for (const [name, bytes, expected] of files) {
    await studio.drop([name, bytes]);
    assert.match(await message(), expected);
    assert.equal(await draft(), work, name);
  }

  const large = path.join(studio.downloads, "large.jpg");
  fs.writeFileSync(large, jpeg);
  fs.truncateSync(large, 100 * 2 ** 20 + 1);
  await studio.dropPaths(large);
  await studio.idle();
  assert.match(await message(), /limit is 100 MB/);
  await studio.type("Height (m)", "150");
  assert.match(await descriptionOf(studio.page, "Height (m)"), /from 0.05 to 50\sm/);
  assert.equal(await draft(), work);
  await studio.press("日本語");
  assert.match(await message(), /上限の 100 MB/);
});

test("a photo of 100 megapixels and 100 MB opens", async () => {
  const large = path.join(studio.downloads, "large.png");
  fs.writeFileSync(large, blackPng(12_500, 8000));
  fs.truncateSync(large, 100 * 2 ** 20);
  await studio.upload("Choose a photo", large);
  assert.equal(await message(), "");
  assert.equal(await photo(), "2048×1311 ");
});

test("fSpy's project and JSON, portrait, off centre and y up, put world points on their pixels", async () => {
  const truth = posedCamera({
    heading: 70,
    pitch: 25,
    roll: -4,
    width: 600,
    height: 900,
    principalPoint: { x: 0.3, y: 0.62 },
  });
  for (const name of ["position", "target"])
    truth[name] = [truth[name][0] - 1.3, truth[name][1] - 2.4, truth[name][2]];
  const cameraParameters = fspyParameters(truth, ([x, y, z]) => [x, z, -y]);
  const image = await quartered(studio.page, "image/png", 600, 900);
  const json = `\ufeff${JSON.stringify(cameraParameters, null, 2).replaceAll("\n", "\r\n")}`;
  for (const drops of [
    [[["room.fspy", fspyProject({ cameraParameters }, image)]]],
    [[["room.json", json]], [["room.png", image]]],
    [
      [
        ["room.json", json],
        ["room.png", image, "image/png"],
      ],
    ],
  ]) {
    for (const files of drops) await studio.drop(...files);
    assert.equal(await studio.valueOf("The project's axis that points up", "combobox"), "+y");
    await studio.page.evaluate(sceneReady);
    const point = [0.3, 0.4, 1];
    const found = await studio.page.$eval(
      SCENE,
      (scene, point) => {
        const { x, y } = scene.project(point);
        const scale = 600 / scene.getBoundingClientRect().width;
        return { x: x * scale, y: y * scale };
      },
      point,
    );
    assert.ok(pixelDistance(found, projectPoint(truth, point)) < 1, JSON.stringify(found));
    await studio.startOver();
  }
});

test("fSpy's project and JSON stand the rig on its pixel, in all eight orientations", async () => {
  const plain = await quartered(studio.page, "image/jpeg", 320, 200);
  /** Where EXIF shows the stored pixel (x, y), both in fractions of the picture. */
  const shownAt = (x, y) => [
    [x, y],
    [1 - x, y],
    [1 - x, 1 - y],
    [x, 1 - y],
    [y, x],
    [1 - y, x],
    [1 - y, 1 - x],
    [y, 1 - x],
  ];
  for (const [i, roll] of [0, 0, 180, 180, -90, -90, 90, 90].entries()) {
    const stored = posedCamera({ heading: 70, pitch: 25, roll: roll + 3, width: 320, height: 200 });
    for (const name of ["position", "target"])
      stored[name] = [stored[name][0] - 0.5, stored[name][1] - 2.6, stored[name][2]];
    const cameraParameters = fspyParameters(stored);
    const image = jpegWithExif({ Orientation: i + 1 }, plain);
    for (const files of [
      [["room.fspy", fspyProject({ cameraParameters }, image)]],
      [
        ["room.json", JSON.stringify(cameraParameters)],
        ["room.jpg", image],
      ],
    ]) {
      await studio.drop(...files);
      const attributes = await studio.attributes();
      const { width, height } = (await studio.draft()).photo;
      const [position, target] = ["position", "target"].map((name) =>
        attributes[`camera-${name}`].split(" ").map(Number),
      );
      const shown = {
        width,
        height,
        position,
        target,
        verticalFov: +attributes.fov,
        roll: +attributes["camera-roll"],
      };
      for (const point of [
        [0, 0, 0],
        [0, 0, 1],
      ]) {
        const { x, y } = projectPoint(stored, point);
        const [across, down] = shownAt(x / 320, y / 200)[i];
        const miss = pixelDistance(projectPoint(shown, point), {
          x: across * width,
          y: down * height,
        });
        assert.ok(miss < 0.5, `${files[0][0]}, orientation ${i + 1}: ${miss} px`);
      }
      await studio.chord("Control", "z");
    }
  }
});

test("a newer draft is named and left alone", async () => {
  const newer = JSON.stringify({ version: 4 });
  await studio.page.evaluate((json) => localStorage.setItem("furiko.studio", json), newer);
  await studio.reload();
  assert.match(await message(), /version 4/);
  await studio.drop(["room.avif", AVIF]);
  assert.deepEqual([await photo(), await draft()], ["160×96 top left", newer]);
});

test("without storage the studio works, and says that a reload would lose the work", async () => {
  await studio.page.evaluateOnNewDocument(() => {
    Storage.prototype.setItem = IDBFactory.prototype.open = () => {
      throw new DOMException("Blocked.", "SecurityError");
    };
  });
  await studio.reload();
  await studio.drop(["room.avif", AVIF]);
  assert.equal(await photo(), "160×96 top left");
  assert.match(await message(), /reload would lose/);
});
