// The lessons where else a lecturer may open them: in other browsers, and from a file.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { loadEngine } from "furiko/engine";
import { DIST, ROOT } from "../../../scripts/build/paths.js";
import { openTab, reasonToSkip } from "../../support/any-browser.js";
import { decodeGif } from "../../support/gif.js";
import { startServer } from "../../support/server.js";

const FROZEN = path.join(ROOT, "tests/web/pages/lessons/links-v1.json");
const [{ link, simulations, gestures }] = JSON.parse(fs.readFileSync(FROZEN, "utf8"));

/** Runs in the page: waits for the link's pause, and saves a short GIF. */
async function replayAndExport() {
  const find = (selector) => document.querySelector(selector);
  const until = async (condition) => {
    while (!condition()) await new Promise(requestAnimationFrame);
  };
  const labelled = (selector, text) =>
    [...document.querySelectorAll(selector)].find((one) => one.textContent.trim() === text);
  await until(() => find('main[aria-busy="false"], .toast .error'));
  if (find(".toast .error")) throw new Error(find(".toast .error").textContent);
  find(".stage").scrollIntoView();
  await until(() => /0\.800/.test(find("[role=timer]").textContent));

  let gif;
  URL.createObjectURL = (blob) => ((gif = blob), "#");
  HTMLAnchorElement.prototype.click = () => {};
  labelled("button", "Export…").click();
  await until(() => find("dialog"));
  const film = { "Width (px)": 400, "Height (px)": 200, "Frames a second": 1 };
  for (const [label, value] of Object.entries(film)) {
    Object.assign(labelled("label", label).control, { value }).dispatchEvent(new Event("change"));
  }
  labelled("button", "Save").click();
  await until(() => gif || find("dialog .error"));
  return {
    state: find("furiko-scene").simulation.state.join(),
    gif: [...new Uint8Array(await gif.arrayBuffer())],
  };
}

for (const name of ["chromium", "firefox", "webkit"]) {
  const title = `a link of version 1 replays to Node's bits and exports: ${name}`;
  test(
    name === "chromium" ? `${title}, offline` : title,
    { skip: reasonToSkip(name) },
    async (t) => {
      const [server, tab] = [await startServer(), await openTab(name)];
      t.after(() => Promise.all([tab.close(), server.close()]));
      const offline = `${pathToFileURL(path.join(DIST, "offline.html"))}?page=lessons`;
      await tab.goto(`${name === "chromium" ? offline : `${server.url}lessons.html`}${link}`);
      const { state, gif } = await tab.evaluate(replayAndExport);

      const simulation = (await loadEngine()).createSimulation(simulations[0]);
      simulation.replay(gestures);
      simulation.advance(400);
      assert.equal(state, simulation.state.join());
      const { frames } = decodeGif(Uint8Array.from(gif));
      assert.equal(new Set(frames.map(({ pixels }) => pixels.join())).size, 3);
    },
  );
}
