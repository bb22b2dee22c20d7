import puppeteer from "puppeteer-core";
import { ensureChromium } from "./find-browser.js";

/** Milliseconds. Long, because software WebGL on a busy machine is slow; tests wait on conditions. */
export const PATIENCE = 180_000;

/**
 * Starts headless Chromium with software WebGL 2. The caller closes it.
 * @param {{ args?: string[] }} [options] More flags; "--disable-3d-apis" turns WebGL off.
 */
export async function launchBrowser({ args = [] } = {}) {
  return puppeteer.launch({
    executablePath: await ensureChromium(),
    timeout: PATIENCE,
    protocolTimeout: 2 * PATIENCE,
    defaultViewport: { width: 640, height: 480 },
    args: [
      "--disable-gpu",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--lang=en-US",
      // Chromium will not start as root with its sandbox on.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ...args,
    ],
  });
}

/** Runs in the page, so that its pixels do not depend on how busy the machine is. */
function pinQuality() {
  const pin = () => document.documentElement?.setAttribute("data-furiko-quality", "full");
  new MutationObserver(pin).observe(document, { childList: true });
}

/**
 * Opens a tab, whose scenes keep their full quality unless they say `quality="auto"`.
 * `page.problems` collects its uncaught errors and its console's errors and warnings.
 * @param {import("puppeteer-core").Browser | import("puppeteer-core").BrowserContext} browser
 * @param {string} [url]
 * @param {import("puppeteer-core").Viewport} [viewport]
 */
export async function openPage(browser, url, viewport) {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  page.problems = [];
  page.on("pageerror", (error) => page.problems.push(error.message));
  page.on("console", (message) => {
    const isDriverNoise = /GL Driver Message|GPU stall|software WebGL/.test(message.text());
    if (["error", "warn"].includes(message.type()) && !isDriverNoise) {
      page.problems.push(message.text());
    }
  });
  await page.evaluateOnNewDocument(pinQuality);
  if (viewport) await page.setViewport(viewport);
  if (url) await page.goto(url);
  return page;
}
