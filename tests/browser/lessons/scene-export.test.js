// The export of a scene that stands in a photo, as any page of the site can offer it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { bundle, linkEntries } from "../../../scripts/build/bundle.js";
import { ROOT } from "../../../scripts/build/paths.js";
import { becomesEnabled, find, press, read, tells } from "../../support/controls.js";
import { decodeGif } from "../../support/gif.js";
import { framesDrawn, hostPage, sceneReady } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";
import { exported, openWithExports, site, startExport } from "./lessons-page.js";

const SIZE = { width: 480, height: 270 };

async function openScene(photo, motion = "no-preference", attributes = "") {
  const contents = `import { offerSceneExport } from "./web/pages/export/offer.js";
    const scene = document.querySelector("furiko-scene");
    document.querySelector("button").addEventListener("click", () => offerSceneExport(scene));`;
  const { outputFiles } = await bundle({
    stdin: { contents, resolveDir: ROOT },
    write: false,
    plugins: [linkEntries("./")],
  });
  site.server.routes["offer.js"] = outputFiles[0].text;
  site.server.routes["host.html"] = hostPage(`<button>Export…</button>
    <furiko-scene photo="${photo}" fov="40" paused ${attributes}></furiko-scene>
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
    await becomesEnabled(page, "Save");
    await tells(page, /photo comes from another site/);
  }
});

test("a scene that stands still for reduced motion exports its swing-up", async () => {
  const page = await openScene("assets/lab.webp", "reduce");
  const rows = `${(await exported(page, "csv")).bytes}`.trimEnd().split("\n");
  assert.match(rows[1], /^0,0,0,/);
  assert.match(rows.at(-1), /^6,.*,balancing$/);
});

/** Runs in the page: lets it rest and wake by itself, knocks it over, and stops in mid-swing. */
function visit() {
  const scene = document.querySelector("furiko-scene");
  scene.step(scene.simulation.letsGo ? 8000 : 500);
  scene.apply({ type: "poke", link: 1, impulse: scene.simulation.impulses(1).knock });
  scene.step(250);
  const { time, state, gestures, plan } = scene.simulation;
  return { time, state, types: gestures.map(({ type }) => type), hasPlan: Boolean(plan) };
}

const answerTo = async (page, label) => Number(await read(page, "textbox", label));

for (const motion of ["no-preference", "reduce"]) {
  test(`the files hold the visitor's own run, with its ghosts: motion ${motion}`, async () => {
    const page = await openScene("assets/lab.webp", motion, "overlay");
    await page.evaluate(sceneReady);
    const { time, state, types, hasPlan } = await page.evaluate(visit);
    assert.deepEqual(types, motion === "reduce" ? ["poke"] : ["motor", "motor", "poke"]);
    assert.ok(hasPlan);

    const rows = `${(await exported(page, "csv")).bytes}`.trimEnd().split("\n");
    assert.ok(rows.some((row) => row.startsWith(`${time},${state},`)));
    assert.equal(
      parseFloat(rows.at(-1)),
      Math.ceil(time + 5.5),
      "it lasts until the rig is back up",
    );
    assert.match(rows.at(-1), /balancing$/);

    const png = PNG.sync.read((await exported(page, "png", SIZE)).bytes);
    const gif = await exported(page, "gif", { ...SIZE, start: time, duration: time });
    await page.$eval("furiko-scene", (scene) => scene.removeAttribute("overlay"));
    const bare = PNG.sync.read((await exported(page, "png", SIZE)).bytes);
    const [{ pixels }] = decodeGif(gif.bytes).frames;
    const ghosts = [...png.data.keys()].filter((i) => Math.abs(png.data[i] - bare.data[i]) > 25);
    const likeness = ghosts.filter(
      (i) => Math.abs(pixels[i] - png.data[i]) < Math.abs(pixels[i] - bare.data[i]),
    );
    assert.ok(
      ghosts.length > 100 && likeness.length > 0.8 * ghosts.length,
      `${likeness.length} of ${ghosts.length}`,
    );
  });
}

test("pictures take the scene's own shape, so the rig is framed as on the page", async () => {
  const page = await openScene("assets/lab.webp");
  for (const [width, height] of [
    [150, 300],
    [300, 300],
    [360, 120],
  ]) {
    await page.$eval(
      "furiko-scene",
      ({ style }, size) => (style.cssText = size),
      `width: ${width}px; height: ${height}px`,
    );
    await press(page, "Export…");
    await page.waitForSelector("dialog[open]");
    const ratio = (await answerTo(page, "Width (px)")) / (await answerTo(page, "Height (px)"));
    assert.ok(Math.abs(ratio / (width / height) - 1) < 0.01, `${ratio}`);
    await page.keyboard.press("Escape");
    await page.waitForSelector("dialog", { hidden: true });
  }
});

for (const address of ["index.html", "lessons.html#steps"]) {
  test(`a double click opens one dialog, and a failed load is told: ${address}`, async () => {
    const page = await openWithExports({ width: 400, height: 600 });
    await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
    const open = async () => {
      await page.goto(`${site.server.url}${address}`);
      await find(page, "button", "Export…");
      await page.waitForNetworkIdle();
    };
    await open();
    await (await find(page, "button", "Export…")).click({ count: 2 });
    await page.waitForSelector("dialog[open]");
    await page.waitForNetworkIdle();
    await page.evaluate(framesDrawn);
    assert.equal((await page.$$("dialog")).length, 1);
    await page.setOfflineMode(true);
    await startExport(page, "gif");
    await tells(page, /could not be loaded/);

    await page.setOfflineMode(false);
    await page.goto("about:blank");
    await open();
    await page.setCacheEnabled(false);
    await page.setOfflineMode(true);
    await press(page, "Export…");
    await tells(page, /could not be loaded/);
    await press(page, "Close");
    await page.waitForSelector("dialog", { hidden: true });
  });
}
