// Takes the README's picture from the built demo page: the rig in mid-swing, with its plan.
/* global customElements, document, requestAnimationFrame */
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../build/paths.js";
import { serve } from "../cli/serve.js";

const { launchBrowser, openPage } = await import(
  new URL("../../tests/support/browser.js", import.meta.url).href
);

/** Runs in the page. */
async function pose() {
  await customElements.whenDefined("furiko-scene");
  const stage = /** @type {import("furiko").FurikoScene} */ (document.querySelector("#stage"));
  stage.paused = true;
  stage.setAttribute("controls", "none");
  stage.setAttribute("overlay", "");
  await stage.ready;
  // The second run starts turned, so that the arm lies across the picture when it is taken.
  const [steps, across] = [500, -0.5];
  stage.reset();
  stage.step(steps);
  stage.setAttribute("state", `0 0 ${across - (stage.simulation?.state[2] ?? 0)} 0 0 0`);
  stage.step(steps);
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}

const file = path.join(ROOT, "docs/images/furiko.webp");
fs.mkdirSync(path.dirname(file), { recursive: true });
const browser = await launchBrowser();
const server = await serve({ port: 0 });
try {
  const viewport = { width: 1280, height: 850, deviceScaleFactor: 1.5 };
  const page = await openPage(browser, `${server.url}?lang=en`, viewport);
  await page.addStyleTag({ content: "figure { border-radius: 0 }" });
  await page.evaluate(pose);
  await (await page.$("figure")).screenshot({ path: file, quality: 84 });
  console.log(file);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
