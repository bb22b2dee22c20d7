import fs from "node:fs";
import os from "node:os";
import path from "node:path";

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

function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

export function findOnPath(command) {
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((folder) => path.join(folder, command))
    .find(isProgram);
}

/**
 * A browser's program, by its setting, then PATH, then the usual places; else undefined.
 * @param {"chromium" | "firefox" | "webkit"} name
 */
export function findBrowser(name) {
  const { setting, commands, places } = BROWSERS[name];
  const chosen = process.env[setting];
  if (!chosen) return commands.map(findOnPath).find(Boolean) ?? places.find(isProgram);
  const program = isProgram(chosen) ? chosen : findOnPath(chosen);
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
  const cache = process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), ".cache");
  const build = {
    browser: Browser.CHROME,
    buildId: PUPPETEER_REVISIONS.chrome,
    cacheDir: path.join(cache, "furiko", "browsers"),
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
