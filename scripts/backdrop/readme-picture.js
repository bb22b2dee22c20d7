// Takes the README's picture from the built demo page: the triple cart-pole in mid-swing, with its
// plan, over the gallery.
/* global customElements, document, requestAnimationFrame */
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../build/paths.js";
import { serve } from "../cli/serve.js";

const { launchBrowser, openPage } = await import(
  new URL("../../tests/support/browser.js", import.meta.url).href
);

/** Seconds into the swing-up. */
const MOMENT = 1.2;

/** Runs in the page. @param {number} moment */
async function pose(moment) {
  await customElements.whenDefined("furiko-scene");
  const stage = /** @type {import("furiko").FurikoScene} */ (document.querySelector("#stage"));
  stage.paused = true;
  stage.setAttribute("controls", "none");
  /** @type {HTMLElement} */ (document.querySelector('[value="triple-cart-pole"]')).click();
  await stage.ready;
  stage.step(Math.round(moment / (stage.simulation?.timeStep ?? 1)));
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const [stageBox, strip] = ["figure", "#rigs"].map((part) =>
    /** @type {Element} */ (document.querySelector(part)).getBoundingClientRect(),
  );
  const margin = 12;
  return {
    x: stageBox.x - margin,
    y: stageBox.y - margin,
    width: stageBox.width + 2 * margin,
    height: strip.bottom - stageBox.y + 1.5 * margin,
  };
}

const file = path.join(ROOT, "docs/images/furiko.webp");
fs.mkdirSync(path.dirname(file), { recursive: true });
const browser = await launchBrowser();
const server = await serve({ port: 0 });
try {
  const viewport = { width: 1280, height: 850, deviceScaleFactor: 1.5 };
  const page = await openPage(browser, `${server.url}?lang=en`, viewport);
  await page.addStyleTag({ content: ".site-header { visibility: hidden }" });
  await page.screenshot({ path: file, quality: 84, clip: await page.evaluate(pose, MOMENT) });
  console.log(file);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
