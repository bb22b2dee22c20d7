// The export of a scene that stands in a photo, as any page of the site can offer it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { bundle, linkEntries } from "../../../scripts/build/bundle.js";
import { ROOT } from "../../../scripts/build/paths.js";
import { decodeGif } from "../../support/gif.js";
import { hostPage } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";
import { exported, openWithExports, showsText, site, startExport } from "./lessons-page.js";

const SIZE = { width: 480, height: 270 };

async function openScene(photo, motion = "no-preference") {
  const contents = `import { exportScene } from "./web/pages/export/scene.js";
    const scene = document.querySelector("furiko-scene");
    document.querySelector("#export").onclick = () => exportScene(scene);`;
  const { outputFiles } = await bundle({
    stdin: { contents, resolveDir: ROOT },
    write: false,
    plugins: [linkEntries("./")],
  });
  site.server.routes["offer.js"] = outputFiles[0].text;
  site.server.routes["host.html"] = hostPage(`<button id="export">Export</button>
    <furiko-scene photo="${photo}" fov="40" paused></furiko-scene>
    <script type="module" src="offer.js"></script>`);
  const page = await openWithExports({ width: 400, height: 500 });
  await page.setBypassCSP(true);
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: motion }]);
  await page.goto(`${site.server.url}host.html`);
  return page;
}

test("a GIF shows the photo truly and still, and the rig moving in it", async () => {
  const page = await openScene("assets/lab.webp");
  const png = PNG.sync.read((await exported(page, "png", SIZE)).bytes);
  const film = { ...SIZE, duration: 3, frameRate: 1 };
  const { frames } = decodeGif((await exported(page, "gif", film)).bytes);
  const meanError = (first, second) =>
    first.reduce((sum, part, i) => sum + Math.abs(part - second[i]), 0) / first.length;
  assert.ok(meanError(frames[0].pixels, png.data) < 2.5);
  assert.ok(meanError(frames[0].pixels, frames[3].pixels) > 0.05);
  for (let y = 0; y < SIZE.height; y += 1) {
    assert.deepEqual(frames[3].colourAt(5, y), frames[0].colourAt(5, y));
  }
  assert.deepEqual(page.problems, []);
});

test("a photo from another origin without CORS is named as the cause", async (t) => {
  const elsewhere = await startServer();
  t.after(elsewhere.close);
  const page = await openScene(`${elsewhere.url}assets/lab.webp`);
  for (const format of ["gif", "png"]) {
    await startExport(page, format, SIZE);
    await page.waitForSelector("dialog .primary:enabled");
    await showsText(page, "dialog .error", /photo comes from another site/);
  }
});

test("a scene that stands still for reduced motion exports its swing-up", async () => {
  const page = await openScene("assets/lab.webp", "reduce");
  const rows = `${(await exported(page, "csv")).bytes}`.trimEnd().split("\n");
  assert.match(rows[1], /^0,0,0,/);
  assert.match(rows.at(-1), /^6,.*,balancing$/);
});
