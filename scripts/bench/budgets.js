// What one tag costs a homepage, measured in Chromium on the built files.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { DIST } from "../build/paths.js";
import { printTable } from "./figures.js";

export const BUDGETS = { bytes: 205_000, requests: 4, drawCalls: 16 };

const PHOTO = "assets/lab.webp";
const TREES = "/trees.js";

/** @param {string} name */
const gzipBytes = (name) => gzipSync(fs.readFileSync(path.join(DIST, name))).length;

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
  for (const rig of Object.keys((await loadEngine()).rigs)) {
    for (const look of ["solid", "lines"]) {
      scene.setAttribute("rig", rig);
      scene.setAttribute("look", look);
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
  const [{ launchBrowser, openPage }, { hostPage, sceneReady }, { startServer }] =
    await Promise.all(["browser.js", "scenes.js", "server.js"].map(support));

  const tag = `<furiko-scene photo="${PHOTO}" fov="40" paused></furiko-scene>`;
  const browser = await launchBrowser();
  const server = await startServer({ routes: { "host.html": hostPage(tag) } });
  try {
    const page = await openPage(browser, undefined, { width: 320, height: 200 });
    await page.evaluateOnNewDocument(countDrawCalls);
    await page.goto(`${server.url}host.html`);
    await page.evaluate(sceneReady);
    // Whatever a poke or a swing-up loads counts too.
    await page.mouse.click(160, 100);
    await page.$eval("furiko-scene", (/** @type {any} */ scene) => scene.step(1500));
    await page.waitForNetworkIdle();
    const files = /** @type {string[]} */ (server.requests)
      .filter((name) => name !== "/host.html" && name !== `/${PHOTO}`)
      .map((name) => ({ name, bytes: gzipBytes(name) }));
    // This shows each built-in rig in turn, so `loadsTrees` covers them all.
    const drawCalls = await page.evaluate(mostDrawCalls);
    await page.waitForNetworkIdle();
    return {
      files,
      bytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
      requests: files.length,
      drawCalls,
      loadsTrees: server.requests.includes(TREES),
      treesBytes: gzipBytes(TREES),
    };
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

export async function printBudgets() {
  const { files, bytes, requests, drawCalls, loadsTrees, treesBytes } = await measureBudgets();
  /** @param {number} count */
  const kilobytes = (count) => (count / 1000).toFixed(1);
  const rows = [
    ["Loaded, gzip, KB", kilobytes(bytes), BUDGETS.bytes / 1000],
    ...files.map((file) => [`Of that, ${file.name.slice(1)}`, kilobytes(file.bytes), ""]),
    ["Requests", requests, BUDGETS.requests],
    ["Draw calls a frame, most of any built-in rig", drawCalls, BUDGETS.drawCalls],
    ["A built-in rig loads trees.js", loadsTrees ? "yes" : "no", "no"],
    ["trees.js, for rig files, gzip, KB", kilobytes(treesBytes), ""],
  ];
  printTable(
    "A tag with an explicit fov, photo aside",
    rows.map(([figure, measured, budget]) => ({ figure, measured, budget })),
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await printBudgets();
