// One small interface to Chromium, Firefox and WebKitGTK.
import puppeteer from "puppeteer-core";
import { PATIENCE, launchBrowser } from "./browser.js";
import { startDisplay } from "./display.js";
import { findBrowser } from "./find-browser.js";
import { openWebKit } from "./webkit.js";

/**
 * @typedef {object} Tab
 * @property {(url: string) => Promise<unknown>} goto
 * @property {(script: Function, ...args: unknown[]) => Promise<any>} evaluate
 * @property {(x: number, y: number) => Promise<unknown>} click Whole pixels of the viewport.
 * @property {() => Promise<unknown>} pressRightArrow
 * @property {() => Promise<Buffer>} screenshot A PNG of the viewport.
 * @property {() => Promise<unknown>} close Ends the browser.
 */

/** @returns {Promise<Tab>} */
async function tabOf(browser) {
  const [page] = await browser.pages();
  page.setDefaultTimeout(PATIENCE);
  return {
    goto: (url) => page.goto(url),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    click: (x, y) => page.mouse.click(x, y),
    pressRightArrow: () => page.keyboard.press("ArrowRight"),
    screenshot: async () => Buffer.from(await page.screenshot()),
    close: () => browser.close(),
  };
}

async function openFirefox(executablePath, env) {
  const settings = {
    browser: "firefox",
    executablePath,
    env,
    timeout: PATIENCE,
    protocolTimeout: 2 * PATIENCE,
    defaultViewport: { width: 640, height: 480 },
    extraPrefsFirefox: { "webgl.force-enabled": true },
  };
  // Now and then Firefox crashes as it starts, before it has seen any page.
  return tabOf(await puppeteer.launch(settings).catch(() => puppeteer.launch(settings)));
}

/**
 * Why a browser's tests are skipped, or false. With CI=true none is: a missing one fails.
 * @param {"chromium" | "firefox" | "webkit"} name
 */
export function reasonToSkip(name) {
  const isRequired = name === "chromium" || process.env.CI === "true";
  return !isRequired && !findBrowser(name) && `${name} is not installed`;
}

/**
 * @param {"chromium" | "firefox" | "webkit"} name
 * @returns {Promise<Tab>}
 */
export async function openTab(name) {
  if (name === "chromium") return tabOf(await launchBrowser());
  const program = findBrowser(name);
  if (!program) throw new Error(`${name} is not installed, and CI=true requires it.`);

  const display = await startDisplay();
  try {
    const tab = await (name === "firefox" ? openFirefox : openWebKit)(program, display.env);
    return { ...tab, close: () => tab.close().finally(display.close) };
  } catch (error) {
    await display.close();
    throw error;
  }
}
