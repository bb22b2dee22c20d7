import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { DIST } from "../../../scripts/build/paths.js";
import { openTab, reasonToSkip } from "../../support/any-browser.js";
import { STRICT_POLICY } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";
import { jpegWithExif, pngWithExif } from "../../web/tools/camera/fixtures.js";
import { MODELS, windowsZip } from "../../web/pages/studio/models.js";
import { quartered, redQuarter } from "./photos.js";
import { STAGE_PHOTO } from "./studio-page.js";

/** Runs in the page: chooses a file, and gives any error once the studio has it. */
async function choose(name) {
  const idle = async () => {
    do await new Promise((resolve) => setTimeout(resolve));
    while (!document.querySelector('[aria-busy="false"]'));
  };
  await idle();
  const transfer = new DataTransfer();
  transfer.items.add(new File([await (await fetch(name)).blob()], name));
  document.querySelector("[aria-label=Photo]").click();
  await idle();
  const chooser = document.querySelector("[type=file]:not([accept])");
  Object.assign(chooser, { files: transfer.files }).dispatchEvent(new Event("change"));
  await idle();
  return document.querySelector(".message.error")?.textContent ?? "";
}

/** Black, with one white column in each period. */
function stripes(width, period) {
  const png = new PNG({ width, height: 300 });
  png.data.forEach((_, i) => (png.data[i] = i % 4 === 3 || (i >> 2) % period === 0 ? 255 : 0));
  return PNG.sync.write(png, { filterType: 0 });
}

/** Runs in the page. */
async function rowOfGreys(selector) {
  const image = Object.assign(new Image(), { src: document.querySelector(selector).src });
  await image.decode();
  const context = document.createElement("canvas").getContext("2d");
  context.drawImage(image, -20, -20);
  return [...context.getImageData(0, 0, 300, 1).data].filter((_, i) => i % 4 === 1);
}

/** Runs in the page. */
async function verdict() {
  while (document.querySelector(".trial progress"))
    await new Promise((resolve) => setTimeout(resolve, 50));
  return document.querySelector(".trial").innerText;
}

for (const name of ["firefox", "webkit"]) {
  test(
    `${name}: a zipped MJCF model is imported and tried`,
    { skip: reasonToSkip(name) },
    async (t) => {
      // A worker takes the policy of its own script.
      const worker = fs.readFileSync(`${DIST}/pages/studio-worker.js`);
      const routes = {
        "furuta.zip": windowsZip(MODELS.furuta),
        "pages/studio-worker.js": (_, response) =>
          response
            .writeHead(200, { "content-type": "text/javascript", ...STRICT_POLICY })
            .end(worker),
      };
      const server = await startServer({ routes });
      t.after(server.close);
      const tab = await openTab(name);
      t.after(tab.close);
      await tab.goto(`${server.url}studio.html`);
      assert.equal(await tab.evaluate(choose, "furuta.zip"), "");
      assert.match(await tab.evaluate(verdict), /It stands\./);
    },
  );

  test(
    `${name}: sideways photos stand upright, and fine stripes shrink to grey`,
    { skip: reasonToSkip(name) },
    async (t) => {
      const server = await startServer();
      t.after(server.close);
      const tab = await openTab(name);
      t.after(tab.close);
      await tab.goto(`${server.url}studio.html`);
      const sideways = { Orientation: 6 };
      Object.assign(server.routes, {
        "a.jpg": jpegWithExif(sideways, await quartered(tab, "image/jpeg", 160, 96)),
        "a.png": pngWithExif(sideways, await quartered(tab, "image/png", 160, 96)),
        "a.avif": fs.readFileSync(new URL("fixtures/turned-clockwise.avif", import.meta.url)),
      });
      for (const file of Object.keys(server.routes)) {
        assert.equal(await tab.evaluate(choose, file), "");
        assert.equal(await tab.evaluate(redQuarter, STAGE_PHOTO), "96×160 top right", file);
      }
      for (const [width, period] of [
        [4032, 2],
        [6000, 2],
        [9000, 3],
      ]) {
        server.routes[`${width}.png`] = stripes(width, period);
        assert.equal(await tab.evaluate(choose, `${width}.png`), "");
        const greys = await tab.evaluate(rowOfGreys, STAGE_PHOTO);
        const worst = Math.max(...greys.map((grey) => Math.abs(grey - 255 / period)));
        t.diagnostic(`${width} px: within ${worst} of the mean`);
        assert.ok(worst < 30, `${width} px: ${worst}`);
      }
    },
  );
}
