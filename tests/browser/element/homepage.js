// A mock homepage under a strict content security policy, and ways to use it as a visitor would.
import fs from "node:fs";
import { after, afterEach, before } from "node:test";
import { PNG } from "pngjs";
import { DIST, ROOT } from "../../../scripts/build/paths.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { startServer } from "../../support/server.js";

/** Balanced, with the arm pointing at the default camera so that the rods swing across the screen. */
export const UPRIGHT = `state="${Math.PI} ${Math.PI} -0.3 0 0 0" idle="hold"`;

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const SCRIPT = `<script type="module" src="furiko.js"></script>`;
const SIZED = "furiko-scene { width: 400px; height: 300px }";

/** The README's two lines, as they stand there. */
export const [README_HEAD, README_TAG] = fs
  .readFileSync(`${ROOT}/README.md`, "utf8")
  .match(/```html\r?\n(.*)\r?\n(.*)/)
  .slice(1);

const HOSTED = JSON.parse(fs.readFileSync(`${DIST}/files.json`));

/** The files that those lines name. The photo is grey. */
export const readmeFiles = () => ({
  "lab.jpg": picture(1600, 900),
  ...Object.fromEntries(
    [...HOSTED.element, ...HOSTED.trees].map((name) => [
      `furiko/${name}`,
      fs.readFileSync(`${DIST}/${name}`),
    ]),
  ),
});

/** A PNG whose pixel (x, y) is `colourAt(x, y)`, as red, green and blue. */
export function picture(width, height, colourAt = () => [170, 170, 170]) {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    png.data.set([...colourAt(i % width, Math.floor(i / width)), 255], 4 * i);
  }
  return PNG.sync.write(png);
}

/** Starts a server and a browser for this file's tests. */
export function useHomepage(launchOptions) {
  const pages = [];
  const site = {
    /**
     * In the page, `scene` is the first element, `part(selector)` is inside it, `fired(type)`
     * lists its events, and `nextFrames(n)` waits.
     */
    async open(
      body,
      {
        css = SIZED,
        lang = "en",
        viewport,
        prepare,
        policy = POLICY,
        wait = true,
        head = SCRIPT,
      } = {},
    ) {
      site.routes["site.css"] = `body { margin: 0 } ${css}`;
      site.routes["home.html"] = (request, response) => {
        response.writeHead(200, { "content-type": "text/html", "content-security-policy": policy });
        response.end(`<!doctype html><html lang="${lang}"><meta charset="utf-8"><title>Lab</title>
          <meta name="viewport" content="width=device-width"><link rel="stylesheet" href="site.css">
          ${head}<main>${body}</main>`);
      };
      const page = await openPage(site.browser, undefined, viewport);
      pages.push(page);
      await page.evaluateOnNewDocument(instrument);
      await prepare?.(page);
      await page.goto(`${site.url}home.html`);
      if (wait) {
        await page.evaluate(async () => {
          await Promise.all([...document.querySelectorAll("furiko-scene")].map((s) => s.ready));
          await window.nextFrames(2);
        });
      }
      return page;
    },
  };
  before(async () => {
    const routes = { "room.png": picture(400, 300), ...readmeFiles() };
    Object.assign(site, await startServer({ routes }));
    site.browser = await launchBrowser(launchOptions);
  });
  afterEach(() => Promise.all(pages.splice(0).map((page) => page.close())));
  after(() => Promise.all([site.browser?.close(), site.close?.()]));
  return site;
}

function instrument() {
  const requestFrame = requestAnimationFrame.bind(window);
  const events = [];
  for (const type of ["load", "error", "poke", "gesture", "modechange", "reset"]) {
    const record = ({ target, detail }) =>
      target.localName === "furiko-scene" && events.push({ event: type, ...detail });
    document.addEventListener(type, record, true);
  }
  Object.defineProperty(window, "scene", { get: () => document.querySelector("furiko-scene") });
  Object.assign(window, {
    fired: (type) => events.filter(({ event }) => event === type),
    part: (selector) => window.scene.shadowRoot.querySelector(selector),
    async nextFrames(count) {
      while (count-- > 0) await new Promise(requestFrame);
    },
  });
}

export const fired = (page, type) => page.evaluate((name) => window.fired(name), type);
export const modeOf = (page) => page.evaluate(() => window.scene.simulation.mode);
export const nextFrames = (page, count) => page.evaluate((n) => window.nextFrames(n), count);

/** Where a point of a link is in the element, which is at the page's top left in most tests. */
export const pixelOn = (page, link, at) =>
  page.evaluate(
    (link, at, { scene } = window) =>
      scene.project(scene.toWorld(scene.simulation.pointOn(link, at))),
    link,
    at,
  );

/** Runs on for some simulated seconds, and tells whether a rod fell and whether all ends upright. */
export const outcome = (page, seconds) =>
  page.evaluate((seconds, { scene } = window) => {
    const lowest = () => Math.max(...scene.simulation.state.slice(0, 2).map(Math.cos));
    let fell = false;
    for (let time = 0; time < seconds; time += 0.05) {
      scene.step(25);
      fell ||= lowest() > 0;
    }
    return { fell, upright: scene.simulation.mode === "balancing" && lowest() < -0.999 };
  }, seconds);

/**
 * A stroke whose events carry their own times, so that a busy machine cannot slow it.
 * Its result sends more events, timed at the stroke's end.
 */
export async function stroke(page, points, { seconds, pointerType = "mouse", lift = true }) {
  const input = await page.createCDPSession();
  const start = Date.now() / 1000;
  const phases = points.map((_, index) => (index ? 1 : 0));
  for (const [index, phase] of [...phases, ...(lift ? [2] : [])].entries()) {
    const point = points[index] ?? points.at(-1);
    const timestamp = start + (seconds * index) / points.length;
    if (pointerType === "touch") {
      const type = ["touchStart", "touchMove", "touchEnd"][phase];
      await input.send("Input.dispatchTouchEvent", {
        type,
        timestamp,
        touchPoints: phase < 2 ? [point] : [],
      });
    } else {
      const type = ["mousePressed", "mouseMoved", "mouseReleased"][phase];
      const buttons = { button: "left", buttons: phase < 2 ? 1 : 0, clickCount: 1 };
      await input.send("Input.dispatchMouseEvent", {
        type,
        timestamp,
        pointerType,
        ...buttons,
        ...point,
      });
    }
  }
  await nextFrames(page, 2);
  return { send: (method, event) => input.send(method, { ...event, timestamp: start + seconds }) };
}

/** Points from one pixel along a straight line. */
export const line = ({ x, y }, dx, dy, count = 4) =>
  Array.from({ length: count + 1 }, (_, i) => ({
    x: x + (dx * i) / count,
    y: y + (dy * i) / count,
  }));

/** What the screen shows: `at({x, y})` gives a colour, and `count(test)` counts pixels. */
export async function screen(page) {
  await nextFrames(page, 2);
  const { width, data } = PNG.sync.read(Buffer.from(await page.screenshot()));
  const ratio = page.viewport().deviceScaleFactor ?? 1;
  const colour = (index) => [...data.subarray(4 * index, 4 * index + 3)];
  return {
    at: ({ x, y }) => colour(Math.floor(y * ratio) * width + Math.floor(x * ratio)),
    count(test) {
      let total = 0;
      for (let index = 0; index < data.length / 4; index++) total += test(colour(index));
      return total;
    },
  };
}

export const isRed = ([red, green, blue]) =>
  red > 1.4 * green + 10 && red > 1.4 * blue + 10 && green < 1.6 * blue + 20;
export const isBlue = ([red, , blue]) => blue > 1.4 * red + 20;
