// From dropping a model on the studio to its first frame, and to the trial's answer. FURIKO_MODEL
// names a URDF file, whose folder is dropped in place of the made-up wheel.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { printTable } from "./figures.js";
import { madeUpWheel } from "./meshes.js";

/** By a computed name, which keeps the tests' helpers out of the type check. @param {string} file */
const fromTests = (file) => import(new URL(`../../tests/${file}.js`, import.meta.url).href);

/** Runs in the page, and resolves once the next dropped model is drawn and tried. */
const WATCH = `new Promise((resolve) => addEventListener("drop", async () => {
  const [start, steps] = [performance.now(), new Set()];
  const find = (selector) => document.querySelector(selector);
  const scene = find(".stage furiko-scene");
  const watch = { subtree: true, attributeFilter: ["value"] };
  new MutationObserver(() => steps.add(find(".progress progress")?.value)).observe(document.body, watch);
  const until = async (holds) => { while (!holds()) await new Promise((go) => setTimeout(go, 10)); };
  await until(() => scene.rigFile);
  await scene.ready;
  const shown = performance.now() - start;
  await until(() => !find(".trial progress"));
  const state = find(".trial") && (find(".trial.good") ? "stands" : "does not stand");
  resolve({ shown, tried: performance.now() - start, steps: steps.size, state });
}, { capture: true }))`;

export async function printStudioImport() {
  const [{ StudioPage }, { launchBrowser }, { startServer }] = await Promise.all(
    ["browser/studio/studio-page", "support/browser", "support/server"].map(fromTests),
  );
  const given = process.env.FURIKO_MODEL;
  const folder = given
    ? path.dirname(path.resolve(given))
    : fs.mkdtempSync(path.join(os.tmpdir(), "furiko-wheel-"));
  for (const [name, text] of given ? [] : Object.entries(madeUpWheel()))
    fs.writeFileSync(path.join(folder, name), text);
  const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  try {
    const rows = [];
    for (const run of [1, 2, 3]) {
      const studio = await StudioPage.open(browser, server);
      await studio.press("Try a rendered room");
      await studio.press("Rig");
      await studio.page.evaluate(`document.querySelector("furiko-scene").ready`);
      const watched = studio.page.evaluate(WATCH);
      await studio.dropPaths(folder);
      const { shown, tried, steps, state } = await watched;
      rows.push({
        run,
        "drawn after, s": shown / 1000,
        "steps of progress": steps,
        "trial ended after, s": tried / 1000,
        trial: state || "no motor",
      });
      await studio.close();
    }
    printTable(`Dropping ${path.basename(folder)} on the studio`, rows);
  } finally {
    await Promise.all([browser.close(), server.close()]);
    if (!given) fs.rmSync(folder, { recursive: true });
  }
}
