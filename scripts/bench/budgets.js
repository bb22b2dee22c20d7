// What one tag costs a homepage, measured in Chromium on the built files.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { DIST, ROOT } from "../build/paths.js";
import { printTable } from "./figures.js";

const PHOTO = "assets/lab.webp";
/** The largest rig file without meshes that the project has. */
const RIG_FILE = fs.readFileSync(path.join(ROOT, "rigs/triple-cart-pole/triple-cart-pole.json"));

/** Each tag's `rig`, and its budgets. */
export const TAGS = {
  "twin-rotary": { bytes: 220_000, requests: 4 },
  "cart-pole": { bytes: 270_000 },
  "rig.json": { bytes: 270_000 },
  "two-wheeler": { bytes: 270_000 },
};
export const DRAW_CALLS = 16;

/** @param {string} name */
const gzipBytes = (name) =>
  gzipSync(name === "/rig.json" ? RIG_FILE : fs.readFileSync(path.join(DIST, name))).length;

/** Runs in the page: counts the calls that reach WebGL, whatever the element says of itself. */
function countDrawCalls() {
  const prototype = /** @type {any} */ (WebGL2RenderingContext.prototype);
  const counter = /** @type {any} */ (globalThis);
  counter.drawCalls = 0;
  for (const name of Object.keys(prototype).filter((key) => /^draw.*(Arrays|Elements)/.test(key))) {
    const draw = prototype[name];
    prototype[name] = function (/** @type {unknown[]} */ ...args) {
      counter.drawCalls++;
      return draw.apply(this, args);
    };
  }
}

/** Runs in the page: the dearest frame of any rig in either look, with logo and overlay. */
async function mostDrawCalls() {
  const counter = /** @type {any} */ (globalThis);
  const scene = /** @type {import("furiko").FurikoScene} */ (
    document.querySelector("furiko-scene")
  );
  const { loadEngine } = await import(new URL("engine.js", location.href).href);
  scene.setAttribute("logo", "assets/icon.svg");
  scene.setAttribute("overlay", "");
  await scene.ready;
  let most = 0;
  for (const rig of (await loadEngine()).rigNames) {
    scene.setAttribute("rig", rig);
    await scene.ready;
    for (const look of ["solid", "lines"]) {
      scene.setAttribute("look", look);
      await scene.ready;
      const before = { calls: counter.drawCalls, frames: scene.renderInfo.frames };
      scene.step(100);
      while (scene.renderInfo.frames === before.frames) await new Promise(requestAnimationFrame);
      most = Math.max(most, counter.drawCalls - before.calls);
    }
  }
  return most;
}

export async function measureBudgets() {
  /** @param {string} name */
  const support = (name) => import(new URL(`../../tests/support/${name}`, import.meta.url).href);
  const [{ launchBrowser, openPage }, { STRICT_POLICY, hostPage, sceneReady }, { startServer }] =
    await Promise.all(["browser.js", "scenes.js", "server.js"].map(support));

  const browser = await launchBrowser();
  /** @type {Record<string, unknown>} */
  const routes = { "rig.json": RIG_FILE };
  const server = await startServer({ routes, headers: STRICT_POLICY });
  try {
    const page = await openPage(browser, undefined, { width: 320, height: 200 });
    await page.setCacheEnabled(false);
    await page.evaluateOnNewDocument(countDrawCalls);
    const tags = [];
    for (const [rig, budgets] of Object.entries(TAGS)) {
      const tag = `<furiko-scene rig="${rig}" photo="${PHOTO}" fov="40" paused></furiko-scene>`;
      routes["host.html"] = hostPage(tag);
      const earlier = server.requests.length;
      await page.goto(`${server.url}host.html`);
      await page.evaluate(sceneReady);
      // Whatever a poke or a swing-up loads counts too.
      await page.mouse.click(160, 100);
      await page.$eval("furiko-scene", (/** @type {any} */ scene) => scene.step(1500));
      await page.waitForNetworkIdle();
      const files = /** @type {string[]} */ (server.requests.slice(earlier)).filter(
        (name) => name !== "/host.html" && name !== `/${PHOTO}`,
      );
      const bytes = files.reduce((sum, name) => sum + gzipBytes(name), 0);
      tags.push({ rig, budgets, files, bytes, requests: files.length });
    }
    return { tags, drawCalls: await page.evaluate(mostDrawCalls), problems: page.problems };
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

export async function printBudgets() {
  const { tags, drawCalls } = await measureBudgets();
  /** @param {number} count */
  const kilobytes = (count) => (count / 1000).toFixed(1);
  printTable(
    "A tag with an explicit fov, photo aside",
    tags.map(({ rig, budgets, files, bytes }) => ({
      rig,
      "gzip, KB": kilobytes(bytes),
      budget: budgets.bytes / 1000,
      files: files.map((name) => `${name.slice(1)} ${kilobytes(gzipBytes(name))}`).join(", "),
    })),
  );
  printTable("Draw calls a frame, most of any rig", [{ drawCalls, budget: DRAW_CALLS }]);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await printBudgets();
