// What the lessons' browser tests share: a browser for the file, and a visitor's moves.
import { after, afterEach, before } from "node:test";
import { launchBrowser, openPage } from "../../support/browser.js";
import { becomesEnabled, choose, fillIn, find, press, read } from "../../support/controls.js";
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
  page.waitForSelector(`main[aria-busy="false"] [aria-current]${name && `[href="#${name}"]`}`);

/** A wide page puts a number before the tab's text. */
export const openTab = (page, name) => page.click(`main nav [href="#${name}"]`);

export const switchLanguage = (page) => page.click("header button");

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

export const timeOf = async (page) => parseFloat((await textOf(page, "[role=timer]")).slice(4));

export const runOf = (page) =>
  page.$eval("furiko-scene", ({ simulation: { steps, state, options } }) => ({
    steps,
    state,
    options,
  }));

/** Presses the step button that many times. */
export async function stepBy(page, count, name = "Step") {
  const button = await find(page, "button", name);
  await button.evaluate((button, times) => {
    while (times--) button.click();
  }, count);
  await frames(page);
}

export async function enter(page, label, text) {
  await fillIn(page, label, text);
  await frames(page);
}

/** The figure that stands under a name. */
export const readout = (page, name) =>
  page.$eval(`dt::-p-text(${name})`, (term) => term.nextElementSibling.textContent);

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

const QUESTIONS = {
  width: "Width (px)",
  height: "Height (px)",
  start: "From (s)",
  duration: "Until (s)",
  frameRate: "Frames a second",
  interval: "Between rows (s)",
};

/** Opens the export dialog if need be, fills it in and presses Save. */
export async function startExport(page, format, { picture, ...numbers } = {}) {
  if (!(await page.$("dialog"))) await press(page, "Export…");
  const dialog = await find(page, "dialog", "Export");
  await press(dialog, format.toUpperCase(), "radio");
  if (picture) await choose(dialog, "Picture", picture);
  for (const [name, value] of Object.entries(numbers)) {
    if ((await read(dialog, "textbox", QUESTIONS[name])) !== `${value}`)
      await fillIn(dialog, QUESTIONS[name], value);
  }
  await press(dialog, "Save");
}

export async function exported(page, format, values) {
  await startExport(page, format, values);
  await becomesEnabled(page, "Save");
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
