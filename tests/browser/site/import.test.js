import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { DIST, ROOT } from "../../../scripts/build/paths.js";
import { importRig } from "../../../web/import/index.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { startServer } from "../../support/server.js";
import { FILES } from "../../web/import/samples.js";

/** Math.sin differs between engines in its last bit. */
const rounded = (rig) =>
  JSON.stringify(rig, (_, value) => (typeof value === "number" ? value.toFixed(10) : value));

test("with the manual's import map, a page imports what Node does", async (t) => {
  const [, map] = /```html\n([^]*?)```/.exec(
    fs.readFileSync(path.join(ROOT, "docs/import.md"), "utf8"),
  );
  const routes = {
    "host.html": `<!doctype html>${map}<script type="module">
      import { importRig } from "furiko/import"; window.importRig = importRig;</script>`,
    "node_modules/furiko/dist/import.js": fs.readFileSync(path.join(DIST, "import.js")),
  };
  const server = await startServer({ root: ROOT, routes });
  t.after(server.close);
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await openPage(browser, `${server.url}host.html`);
  for (const entry of ["tilted-arm.urdf", "gantry.xml"]) {
    const rig = await page.evaluate((...args) => window.importRig(...args), entry, FILES);
    assert.equal(rounded(rig), rounded(await importRig(entry, FILES)));
    assert.equal(
      server.requests.some((file) => file.includes("mujoco")),
      entry.endsWith(".xml"),
    );
  }
  assert.deepEqual(page.problems, []);
});
