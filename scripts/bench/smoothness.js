// How a large scene runs without a GPU: frames a second, simulated speed, and the quality it ends at.
import { fileURLToPath } from "node:url";
import { printTable } from "./figures.js";

/** @import { Browser } from "puppeteer-core" */

const BOX = { width: 1000, height: 600 };
const SECONDS = { settling: 6, measured: 5 };
const CAMERA = `fov="48" camera-position="0.5 -2.6 1.4" camera-target="0 0 0.6"`;
/** @type {[rig: string, quality: string, camera: string][]} */
const CASES = [
  ["twin-rotary", "auto", CAMERA],
  ["twin-rotary", "full", CAMERA],
  ["twin-rotary", "plain", CAMERA],
  ["twin-rotary", "lines", CAMERA],
  ["triple-cart-pole", "auto", `fov="48"`],
];

/**
 * Runs in the page. A knock every second keeps the rig moving and the planner at work.
 * @param {number} seconds
 */
async function watch(seconds) {
  const scene = /** @type {any} */ (document.querySelector("furiko-scene"));
  const { simulation } = scene;
  const knock = () => scene.apply({ type: "poke", link: 1, impulse: simulation.impulses(1).knock });
  const knocking = setInterval(knock, 1000);
  const start = await new Promise(requestAnimationFrame);
  const [{ frames }, { time }] = [scene.renderInfo, simulation];
  let now = start;
  while (now - start < 1000 * seconds) now = await new Promise(requestAnimationFrame);
  clearInterval(knocking);
  return {
    ...scene.renderInfo,
    frames: scene.renderInfo.frames - frames,
    simulated: simulation.time - time,
    seconds: (now - start) / 1000,
  };
}

/**
 * Seconds of processor time that all of the browser's processes have had.
 * @param {Browser} browser
 */
async function processorTime(browser) {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

export async function printSmoothness() {
  /** @param {string} name */
  const support = (name) => import(new URL(`../../tests/support/${name}`, import.meta.url).href);
  const [{ launchBrowser, openPage }, { hostPage, sceneReady }, { startServer }] =
    await Promise.all(["browser.js", "scenes.js", "server.js"].map(support));
  const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  const rows = [];
  try {
    for (const [rig, quality, camera] of CASES) {
      server.routes["host.html"] = hostPage(`<body style="margin: 0">
        <furiko-scene rig="${rig}" quality="${quality}" photo="assets/lab.webp" ${camera}
        style="width: ${BOX.width}px; height: ${BOX.height}px"></furiko-scene>`);
      const page = await openPage(browser, `${server.url}host.html`, BOX);
      await page.evaluate(sceneReady);
      await page.evaluate(watch, quality === "auto" ? SECONDS.settling : 1);
      const before = await processorTime(browser);
      const run = await page.evaluate(watch, SECONDS.measured);
      rows.push({
        rig,
        quality,
        "drawn as": `${run.quality}, ${run.pixelRatio} px`,
        "frames a second": run.frames / run.seconds,
        "share of real time": run.simulated / run.seconds,
        "processor ms a frame": (1000 * ((await processorTime(browser)) - before)) / run.frames,
      });
      await page.close();
    }
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
  printTable(`${BOX.width} × ${BOX.height} with software WebGL, knocked every second`, rows);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await printSmoothness();
