// The longest task on a host page's main thread while a tag starts or changes, by Chromium's trace.
import { fileURLToPath } from "node:url";
import { median, printTable } from "./figures.js";

const VIEWPORT = { width: 960, height: 540 };
/** Frames that count as part of a start, after the first. */
const FRAMES = 5;

/** @type {Record<string, [first: Record<string, string>, then?: Record<string, string>]>} */
const CASES = {
  "twin-rotary starts": [{}],
  "triple-cart-pole starts": [{ rig: "triple-cart-pole" }],
  "two-wheeler starts": [{ rig: "two-wheeler" }],
  "the lines look starts": [{ rig: "triple-cart-pole", look: "lines" }],
  "the rig changes": [{}, { rig: "triple-cart-pole" }],
  "quality full to plain": [{ rig: "triple-cart-pole", quality: "full" }, { quality: "plain" }],
  "quality plain to lines": [{ rig: "triple-cart-pole", quality: "plain" }, { quality: "lines" }],
};

/**
 * Runs in the page: sets attributes, and waits until that has shown for some frames.
 * @param {Record<string, string>} attributes
 * @param {number} frames
 */
async function show(attributes, frames) {
  await customElements.whenDefined("furiko-scene");
  const scene = /** @type {import("furiko").FurikoScene} */ (
    document.querySelector("furiko-scene")
  );
  for (const [name, value] of Object.entries(attributes)) scene.setAttribute(name, value);
  await scene.ready;
  const nextFrame = () => new Promise(requestAnimationFrame);
  while (attributes.quality && scene.renderInfo.quality !== attributes.quality) await nextFrame();
  for (const end = scene.renderInfo.frames + frames; scene.renderInfo.frames < end;)
    await nextFrame();
}

/**
 * Milliseconds: by the clock, which includes waiting for the GPU, and of the thread's own work.
 * @param {{ name: string, pid: number, tid: number, dur?: number, tdur?: number, args: any }[]} events
 */
function longestTask(events) {
  const threadOf = (/** @type {(typeof events)[0]} */ { pid, tid }) => `${pid} ${tid}`;
  const threads = new Set(events.filter(({ name }) => name === "FireAnimationFrame").map(threadOf));
  const tasks = events.filter((event) => event.name === "RunTask" && threads.has(threadOf(event)));
  const longest = (/** @type {"dur" | "tdur"} */ key) =>
    tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000;
  return { wall: longest("dur"), thread: longest("tdur") };
}

/**
 * @param {string[]} [names] Of the cases.
 * @param {number} [runs] Each in a new browser, which has compiled no shader yet.
 */
export async function printStarts(names = Object.keys(CASES), runs = 3) {
  /** @param {string} name */
  const support = (name) => import(new URL(`../../tests/support/${name}`, import.meta.url).href);
  const [{ launchBrowser, openPage }, { hostPage }, { startServer }] = await Promise.all(
    ["browser.js", "scenes.js", "server.js"].map(support),
  );
  const server = await startServer();

  /** @type {(...steps: (typeof CASES)[string]) => Promise<ReturnType<typeof longestTask>>} */
  async function measure(first, then) {
    const attributes = Object.entries({ quality: "auto", ...first }).map(([k, v]) => `${k}="${v}"`);
    server.routes["host.html"] = hostPage(
      `<furiko-scene photo="assets/lab.webp" fov="40" ${attributes.join(" ")}>` +
        `<img src="assets/lab.webp" width="1600" height="900" alt=""></furiko-scene>`,
    );
    const browser = await launchBrowser();
    try {
      const page = await openPage(browser, undefined, VIEWPORT);
      const categories = ["-*", "devtools.timeline", "disabled-by-default-devtools.timeline"];
      if (!then) await page.tracing.start({ categories });
      await page.goto(`${server.url}host.html`);
      await page.evaluate(show, {}, FRAMES);
      if (then) {
        await page.tracing.start({ categories });
        await page.evaluate(show, then, FRAMES);
      }
      return longestTask(JSON.parse(`${Buffer.from(await page.tracing.stop())}`).traceEvents);
    } finally {
      await browser.close();
    }
  }

  const rows = [];
  try {
    for (const name of names) {
      const results = [];
      for (let run = 0; run < runs; run++) results.push(await measure(...CASES[name]));
      rows.push({
        case: name,
        "by the clock, ms": median(results.map(({ wall }) => wall)),
        "of the thread's work, ms": median(results.map(({ thread }) => thread)),
      });
    }
  } finally {
    await server.close();
  }
  const { width, height } = VIEWPORT;
  printTable(`The longest task, software WebGL at ${width} × ${height}, median of ${runs}`, rows);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await printStarts();
