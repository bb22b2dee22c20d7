// What the lessons' browser tests share: a browser for the file, and a visitor's moves.
import { after, afterEach, before } from "node:test";
import { launchBrowser, openPage } from "../../support/browser.js";
import { startServer } from "../../support/server.js";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

export const site = {};
const pages = [];

before(async () => {
  site.browser = await launchBrowser();
  site.server = await startServer({ headers: { "content-security-policy": POLICY } });
});
afterEach(() => Promise.all(pages.splice(0).map((page) => page.close())));
after(() => Promise.all([site.browser?.close(), site.server?.close()]));

export const isOpen = (page, name = "") =>
  page.waitForSelector(`#experiment[aria-busy="false"] #stage${name && `.${name}`}`);

/** Runs in the page: keeps what is offered for download or copied, in place of doing so. */
function catchOutput() {
  window.saved = [];
  URL.createObjectURL = (blob) => `#${window.saved.push({ blob }) - 1}`;
  HTMLAnchorElement.prototype.click = function () {
    window.saved.at(-1).name = this.download;
  };
  navigator.clipboard.writeText = async (text) => void (window.copied = text);
}

/** A blank tab, closed after the test, whose downloads and clipboard can be read. */
export async function openWithExports(viewport) {
  const page = await openPage(site.browser, undefined, viewport);
  pages.push(page);
  await page.evaluateOnNewDocument(catchOutput);
  return page;
}

/** Unless `playing`, it opens paused, as for a visitor who prefers reduced motion. */
export async function openLesson(hash, options = {}) {
  const { width = 1000, height = 600, playing, scheme = "light", lang = "en" } = options;
  const page = await openWithExports({ width, height });
  await page.emulateMediaFeatures([
    { name: "prefers-reduced-motion", value: playing ? "no-preference" : "reduce" },
    { name: "prefers-color-scheme", value: scheme },
  ]);

  await page.goto(`${site.server.url}lessons.html?lang=${lang}${hash}`);
  await isOpen(page);
  await frames(page);
  return page;
}

export const frames = (page, count = 3) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

export const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);

export const showsText = (page, selector, pattern) =>
  page.waitForFunction(
    (query, source) => new RegExp(source).test(document.querySelector(query)?.textContent),
    {},
    selector,
    pattern.source,
  );

export const timeOf = async (page) => parseFloat((await textOf(page, "#clock")).slice(4));

export const runOf = (page) =>
  page.$eval("furiko-scene", ({ simulation: { steps, state, options } }) => ({
    steps,
    state,
    options,
  }));

/** Presses the step button that many times. */
export async function stepBy(page, count) {
  await page.$eval(
    "#step",
    (button, times) => {
      while (times--) button.click();
    },
    count,
  );
  await frames(page);
}

export async function enter(page, selector, text) {
  await page.$eval(selector, (input) => input.select());
  await page.type(selector, text);
  await page.keyboard.press("Tab");
  await frames(page);
}

/** Where a point of a link shows on the page. */
export const pixelOf = (page, link, fraction) =>
  page.$eval(
    "furiko-scene",
    (scene, ...spot) => {
      const { x, y } = scene.project(scene.toWorld(scene.simulation.pointOn(...spot)));
      const { left, top } = scene.getBoundingClientRect();
      return { x: left + x, y: top + y };
    },
    link,
    fraction,
  );

/** Opens the export dialog if need be, fills it in and presses Save. */
export async function startExport(page, format, values = {}) {
  if (!(await page.$("dialog"))) await page.click("#export");
  await page.locator(`dialog [value=${format}]`).click();
  for (const [name, value] of Object.entries(values)) {
    await page.$eval(`dialog [name=${name}]`, (input, text) => (input.value = text), `${value}`);
  }
  await page.click("dialog .primary");
}

export async function exported(page, format, values) {
  await startExport(page, format, values);
  await page.waitForSelector("dialog .primary:enabled");
  const file = await page.evaluate(async () => {
    if (!window.saved.length) throw new Error(document.querySelector("dialog .notice").textContent);
    const { blob, name } = window.saved.pop();
    const reader = new FileReader();
    reader.readAsDataURL(blob);
    await new Promise((resolve) => (reader.onload = resolve));
    return { name, base64: reader.result.split(",")[1] };
  });
  return { name: file.name, bytes: Buffer.from(file.base64, "base64") };
}
