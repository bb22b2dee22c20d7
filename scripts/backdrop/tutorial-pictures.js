// Takes the tutorial's pictures from the built studio, by following the tutorial on the rendered room.
import path from "node:path";
import { ROOT } from "../build/paths.js";
import { serve } from "../cli/serve.js";

/** @param {string} file */
const fromTests = (file) => import(new URL(`../../tests/${file}`, import.meta.url).href);
const { launchBrowser } = await fromTests("support/browser.js");
const { framesDrawn } = await fromTests("support/scenes.js");
const { StudioPage } = await fromTests("browser/studio/studio-page.js");

const browser = await launchBrowser();
const server = await serve({ port: 0 });
try {
  const viewport = { width: 1200, height: 720 };
  const studio = await StudioPage.open(browser, server, { viewport, query: "?lang=en" });

  /** @param {string} step */
  async function photograph(step) {
    await studio.page.$$eval(
      "furiko-scene",
      (/** @type {import("furiko").FurikoScene[]} */ scenes) =>
        Promise.all(scenes.map((scene) => scene.ready)),
    );
    await studio.page.evaluate(framesDrawn);
    const file = path.join(ROOT, `docs/images/tutorial-${step}.webp`);
    await studio.page.screenshot({ path: file, quality: 84 });
    console.log(file);
  }

  await photograph("photo");
  await studio.press("Try a rendered room");
  await photograph("floor");
  await studio.next();
  await photograph("rig");
  await studio.next();
  await photograph("publish");
  await studio.close();
} finally {
  await Promise.all([browser.close(), server.close()]);
}
