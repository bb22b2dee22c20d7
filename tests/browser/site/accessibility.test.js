import assert from "node:assert/strict";
import fs from "node:fs";
import test, { after } from "node:test";
import axe from "axe-core";
import { DIST } from "../../../scripts/build/paths.js";
import { LESSONS } from "../../../web/pages/lessons/lessons.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { framesDrawn } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";

const PAGES = fs
  .readdirSync(DIST)
  .filter((file) => file.endsWith(".html"))
  .flatMap((file) =>
    file === "lessons.html" ? Object.keys(LESSONS).map((name) => `${file}#${name}`) : file,
  );
const VISITORS = [
  { lang: "en", scheme: "light", viewport: { width: 900, height: 500 } },
  { lang: "ja", scheme: "dark", viewport: { width: 360, height: 640 } },
];

const server = await startServer();
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.close()]));

for (const file of PAGES) {
  test(`${file} passes axe-core and fits the screen, in both languages and schemes`, async (t) => {
    for (const { lang, scheme, viewport } of VISITORS) {
      const page = await openPage(browser, undefined, viewport);
      t.after(() => page.close());
      await page.emulateMediaFeatures([
        { name: "prefers-color-scheme", value: scheme },
        // Keeps the scenes still, which leaves the processor to axe-core.
        { name: "prefers-reduced-motion", value: "reduce" },
      ]);
      const url = Object.assign(new URL(file, server.url), { search: `lang=${lang}` });
      await page.goto(url.href);
      await page.waitForNetworkIdle();
      await page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));
      await page.evaluate(framesDrawn);
      await page.evaluate(axe.source);
      const violations = await page.evaluate(async () =>
        (await window.axe.run()).violations.flatMap(({ id, nodes }) =>
          nodes.map(({ target, failureSummary }) => `${id}: ${target}: ${failureSummary}`),
        ),
      );
      assert.deepEqual(violations, [], `${lang}, ${scheme}`);
      assert.ok(
        (await page.evaluate(() => document.documentElement.scrollWidth)) <= viewport.width,
      );
      assert.deepEqual(page.problems, []);
    }
  });
}
