import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import ExifReader from "exifreader";
import { unzipSync } from "fflate";
import { launchBrowser, openPage } from "../../support/browser.js";
import { byRole } from "../../support/controls.js";
import { centroid, framesDrawn, pixelsOf, sceneReady } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";
import { pixelDistance } from "../../web/tools/camera/fixtures.js";
import { CORNERS, OWNER, TRUTH, phonePhoto, pixelOf, quartered, redQuarter } from "./photos.js";
import { STAGE_PHOTO, SCENE, StudioPage } from "./studio-page.js";

const CAPTION = '研究室 </p><script>window.ran = 1</script> & "co"';
const FILE_NAME = '研究室 "><img src=x onerror=ran=1> #1.JPG';
const PHOTO_NAME = /研究室-img-src-x-onerror-ran-1-1-[\da-f]{8}\.jpg/;
const PROBES = [
  [0, 0, 0],
  [0.5, 0, 0.6],
  [0, -0.5, 1.1],
];

let browser, server, studio, shown, tag, iframe, zip;

/** Where a scene projects some points, and where it draws its green rod, at step 0. */
async function measure(frame, selector) {
  await frame.evaluate(sceneReady, selector);
  const scene = await frame.$(selector);
  const points = await scene.evaluate((scene, probes) => {
    scene.paused = true;
    scene.reset();
    return probes.map((probe) => scene.project(probe));
  }, PROBES);
  await frame.evaluate(framesDrawn);
  const rod = pixelsOf(
    await scene.screenshot(),
    (red, green, blue) => green > 15 + Math.max(red, blue),
  );
  assert.ok(rod.length > 30, `the rod has ${rod.length} pixels`);
  return { width: (await scene.boundingBox()).width, points: [...points, centroid(rod)] };
}

// One walk through the studio; the tests then look at what it gave.
before(async () => {
  [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  studio = await StudioPage.open(browser, server);
  await studio.drop([FILE_NAME, await phonePhoto(studio.page)]);
  await studio.markCorners(CORNERS);
  await studio.choose("Size of the room, from", "A side of the rectangle");
  await studio.type("Length (m)", "１２０ ｃｍ");
  await studio.next();
  await studio.dragHandle("Move the rig", pixelOf(1.5, 2.5, 0));
  await studio.dragHandle("Turn the rig", pixelOf(2, 2.3, 0));
  await studio.unfold("Look");
  await studio.set("Rod 1", "#00ff00", "ColorWell");
  await studio.unfold("Light");
  await studio.set("Direction", "90");
  await studio.unfold("Lengths");
  await studio.type("Rod 1, length (m)", "0,45");
  await studio.drop(["logo.png", await quartered(studio.page, "image/png", 90, 30)]);
  await studio.press("Photo");
  shown = await measure(studio.page, SCENE);
  await studio.press("Publish");
  await studio.type("Caption, also for screen readers", CAPTION);
  [iframe, tag] = [await studio.code("iframe"), await studio.code()];
  zip = await studio.downloadZip();
  await studio.press("Photo");
});

after(async () => {
  await studio?.close();
  await Promise.all([browser?.close(), server?.close()]);
});

test("four corners and one length give the true camera, and the page says where the lens came from", async () => {
  const attributes = await studio.attributes();
  const position = attributes["camera-position"].split(" ").map(Number);
  assert.ok(
    Math.hypot(position[0] + 1.5, position[1] + 2.5, position[2] - 1.4) < 0.01,
    `${position}`,
  );
  assert.equal(attributes.fov, TRUTH.verticalFov.toFixed(2));
  assert.equal(attributes["rig-rotation"], "-22");
  assert.equal(attributes.parameters, "length1: 0.45");
  assert.match(await studio.words(), /53\.1°.*EXIF.*Phone <b>, 26 mm/);
  assert.deepEqual(studio.page.problems, []);
});

test("the zip, served from a subfolder, shows the rig within a pixel of where the studio did", async (t) => {
  const unpacked = Object.entries(unzipSync(zip)).map(([name, bytes]) => [encodeURI(name), bytes]);
  const routes = {
    ...Object.fromEntries(unpacked),
    "frame.html": `<!doctype html><meta charset="utf-8"><main>${iframe}</main>`,
    "tag.html": `<!doctype html><meta charset="utf-8"><main>${tag}</main>`,
  };
  // The tag needs no inline style. Only the iframe's own box has one.
  const headers = {};
  const site = await startServer({ root: studio.downloads, base: "/~lab/", routes, headers });
  t.after(site.close);
  const page = await openPage(studio.context);
  t.after(() => page.close());

  for (const name of ["frame.html", "tag.html", "furiko-site/index.html"]) {
    if (name !== "frame.html") headers["content-security-policy"] = "style-src 'self'";
    await page.goto(site.url + name);
    await page.$eval("main", (main, width) => (main.style.width = `${width}px`), shown.width);
    const frame = page.frames().at(-1);
    const { points } = await measure(frame, "furiko-scene");
    const worst = Math.max(...points.map((point, i) => pixelDistance(point, shown.points[i])));
    t.diagnostic(`${name}: ${worst.toFixed(2)} px`);
    assert.ok(worst < 1, `${name} is off by ${worst} px`);
  }
  assert.equal(await page.evaluate(redQuarter, "img"), "2048×1536 top right");
  const texts = await page.evaluate(() => [
    document.title,
    document.querySelector("img").alt,
    document.querySelector("main > p").textContent,
    window.ran,
  ]);
  assert.deepEqual(texts, [CAPTION, CAPTION, CAPTION, null]);
  await page.setViewport({ width: 1280, height: 600 });
  await page.reload();
  const { y, height } = await (await page.$("furiko-scene")).boundingBox();
  assert.ok(y + height <= 600 && height > 500, "the whole photo is on a laptop's first screen");
  assert.deepEqual(page.problems, []);
  assert.deepEqual(
    site.requests.filter((path) => /camera|exif/.test(path)),
    [],
  );
});

test("the zip's photo has no metadata, and the tag has a version and a sized image", () => {
  const photo = Buffer.from(unzipSync(zip)[`furiko-site/${PHOTO_NAME.exec(tag)}`]);
  const { exif, gps, xmp, iptc } = ExifReader.load(photo, { expanded: true });
  assert.deepEqual(
    [exif, gps, xmp, iptc, photo.includes(OWNER)],
    [undefined, undefined, undefined, undefined, false],
  );
  assert.doesNotMatch(Buffer.from(unzipSync(zip)["furiko-site/studio.json"]).toString(), /Phone/);
  assert.match(tag, /<furiko-scene\s+version="1"[^]*<img src="[^"]+" width="2048" height="1536"/);
});

test("a reload loses nothing, and nothing was sent", async () => {
  await studio.page.bringToFront();
  await studio.reload();
  assert.equal(await studio.page.evaluate(redQuarter, STAGE_PHOTO), "2048×1536 top right");
  assert.match((await studio.attributes()).logo, /^blob:/);
  await studio.press("Floor");
  assert.ok(pixelDistance(await studio.handleAt("Corner 3"), CORNERS[2]) < 1);
  assert.equal(await studio.code(), tag);
  assert.deepEqual(
    server.requests.filter(
      (path) => !/\.(js|css|html|json|svg|txt)$|^\/assets\/lab\.webp$/.test(path),
    ),
    [],
  );
});

test("the tag, the iframe and the zip each resume the work in another browser", async (t) => {
  await studio.press("Photo");
  const other = await StudioPage.open(browser, server);
  t.after(() => other.close());
  const escaped = tag.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const curled = tag.replace(/"([^"]*)"/g, "”$1”").replaceAll("\n", "\r\n");
  for (const text of [tag, iframe, escaped, curled]) {
    await other.paste(text);
    assert.match(await other.words(), PHOTO_NAME);
    assert.equal(await other.code(), tag);
    await other.press("Undo");
  }
  await other.drop(["furiko-site.zip", zip]);
  assert.equal(await other.code(), tag);
  assert.deepEqual(Object.keys(unzipSync(await other.downloadZip())), Object.keys(unzipSync(zip)));
  assert.equal(await other.page.evaluate(() => window.ran), undefined);
  assert.deepEqual(other.page.problems, []);
});

test("banner and phone previews keep the whole rig in view", async () => {
  await studio.page.bringToFront();
  await studio.press("Rig");
  await studio.set("Size", "140");
  await studio.next();
  await studio.pick("Wide banner");
  await studio.press("Shrink the rig to fit 3 : 1");
  assert.match(await studio.code(), /aspect-ratio: 3;/);
  for (const selector of [".wide furiko-scene", ".phone furiko-scene"]) {
    await studio.page.evaluate(sceneReady, selector);
    const outside = await studio.page.$eval(selector, (scene) => {
      const tips = [0, 1, 2, 3, 4, 5].map((arm) =>
        scene.toWorld(scene.simulation.pointOn(1, 1, [Math.PI, 0, arm, 0, 0, 0])),
      );
      return [[0, 0, 0], ...tips]
        .map((point) => scene.project(point))
        .filter(({ x, y }) => x < 0 || y < 0 || x > scene.clientWidth || y > scene.clientHeight);
    });
    assert.deepEqual(outside, [], selector);
  }
});

test("the preview can be saved as a picture, photo included, and a double click opens one dialog", async () => {
  await studio.press("Publish");
  await studio.page.$eval(
    byRole("button", "Save as a GIF or a picture"),
    (button) => (button.click(), button.click()),
  );
  await studio.page.waitForSelector("dialog[open]");
  assert.equal(await studio.page.$$eval("dialog", ({ length }) => length), 1);
  await studio.page.click("dialog[open] [value=png]");
  await studio.page.click("dialog[open] .primary");
  const red = pixelsOf(
    await studio.downloaded(".png"),
    (red, green, blue) => red > 200 && green + blue < 40,
  );
  assert.ok(red.length > 100);
});
