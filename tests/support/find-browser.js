import path from "node:path";
import { cacheFolder, findProgram, isProgram } from "../../scripts/toolchain/process.js";

const onWindows = (file) =>
  [process.env.PROGRAMFILES, process.env["PROGRAMFILES(X86)"], process.env.LOCALAPPDATA]
    .filter(Boolean)
    .map((folder) => path.join(folder, file));

const BROWSERS = {
  chromium: {
    setting: "FURIKO_BROWSER",
    commands: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"],
    places: [
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      "/Applications/Chromium.app/Contents/MacOS/Chromium",
      "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
      "/opt/google/chrome/chrome",
      "/snap/bin/chromium",
      ...onWindows("Google/Chrome/Application/chrome.exe"),
      ...onWindows("Microsoft/Edge/Application/msedge.exe"),
    ],
  },
  firefox: {
    setting: "FURIKO_FIREFOX",
    commands: ["firefox", "firefox-esr"],
    places: [
      "/Applications/Firefox.app/Contents/MacOS/firefox",
      ...onWindows("Mozilla Firefox/firefox.exe"),
    ],
  },
  webkit: { setting: "FURIKO_WEBKIT_DRIVER", commands: ["WebKitWebDriver"], places: [] },
};

/**
 * A browser's program, by its setting, then PATH, then the usual places; else undefined.
 * @param {"chromium" | "firefox" | "webkit"} name
 */
export function findBrowser(name) {
  const { setting, commands, places } = BROWSERS[name];
  const chosen = process.env[setting];
  if (!chosen) return findProgram(...commands) ?? places.find(isProgram);
  const program = isProgram(chosen) ? chosen : findProgram(chosen);
  if (!program) throw new Error(`${setting} is "${chosen}", which is not a program.`);
  return program;
}

/** Chromium's program. Without one, installs the Chrome for Testing that Puppeteer pins. */
export async function ensureChromium() {
  const found = findBrowser("chromium");
  if (found) return found;

  // Untested: this download has not been run.
  const { Browser, computeExecutablePath, install } = await import("@puppeteer/browsers");
  const { PUPPETEER_REVISIONS } = await import("puppeteer-core/internal/revisions.js");
  const build = {
    browser: Browser.CHROME,
    buildId: PUPPETEER_REVISIONS.chrome,
    cacheDir: path.join(cacheFolder, "browsers"),
  };
  if (isProgram(computeExecutablePath(build))) return computeExecutablePath(build);
  console.error(`Installing Chrome for Testing ${build.buildId} in ${build.cacheDir}`);
  try {
    return (await install(build)).executablePath;
  } catch (error) {
    throw new Error(
      `No browser was found, and the download failed (${error.message}). ` +
        "Install Chromium or Chrome, or set FURIKO_BROWSER to its program.",
      { cause: error },
    );
  }
}
