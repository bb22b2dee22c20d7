import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { unzipSync } from "fflate";
import { launchBrowser, openPage } from "../../support/browser.js";
import { press, read, upload } from "../../support/controls.js";
import { STRICT_POLICY, sceneReady } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";
import { webpWithExif } from "../../web/tools/camera/fixtures.js";
import { quartered, redQuarter } from "../studio/photos.js";
import { StudioPage } from "../studio/studio-page.js";

const STILL = [{ name: "prefers-reduced-motion", value: "reduce" }];
const PHONE = { width: 320, height: 480 };

test("the demo's two lines work beside the studio's zip, for the room and for a turned WebP", async (t) => {
  const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  const studio = await StudioPage.open(browser, server, { viewport: PHONE });
  t.after(async () => {
    await studio.close();
    await Promise.all([browser.close(), server.close()]);
  });
  const { page, downloads } = studio;
  await page.emulateMediaFeatures(STILL);
  await page.goto(server.url);
  await page.waitForSelector("#snippet");
  const room = await studio.text("#snippet");

  const file = `${downloads}/研究室 #1.WEBP`;
  const stored = await quartered(page, "image/webp", 400, 300);
  fs.writeFileSync(file, webpWithExif({ Orientation: 6 }, stored));
  await upload(page, "Drop or choose a photo", file);
  const savedAs = await read(page, "link", "Save the photo for furiko-site/", "download");
  const own = await studio.text("#snippet");
  assert.ok(own.includes(`photo="furiko-site/${savedAs}"`));

  await Promise.all([page.waitForNavigation(), press(page, "Fit it in the studio", "link")]);
  await page.waitForFunction(() => [...document.images].some((img) => img.naturalHeight === 400));
  await studio.idle();
  const zip = Object.entries(unzipSync(await studio.downloadZip()));
  await page.goto("about:blank");

  const routes = Object.fromEntries(zip.map(([name, bytes]) => [encodeURI(name), bytes]));
  const site = await startServer({ root: downloads, routes, headers: STRICT_POLICY });
  t.after(site.close);
  const host = await openPage(studio.context, undefined, PHONE);
  await host.emulateMediaFeatures(STILL);
  for (const [snippet, aspect] of [
    [room, 16 / 9],
    [own, 3 / 4],
  ]) {
    site.routes["home.html"] = `<!doctype html><meta charset="utf-8">${snippet}`;
    await host.goto(`${site.url}home.html`);
    await host.evaluate(sceneReady);
    const { width, height } = await (await host.$("furiko-scene")).boundingBox();
    assert.ok(width >= 300 && width <= PHONE.width && Math.abs(width / height - aspect) < 0.02);
    assert.deepEqual(host.problems, []);
  }
  assert.equal(await host.evaluate(redQuarter, "img"), "300×400 top right");
});
