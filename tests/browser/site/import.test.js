import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { DIST, ROOT } from "../../../scripts/build/paths.js";
import { importRig } from "../../../web/tools/import/index.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { startServer } from "../../support/server.js";
import { FILES, obj, withMesh } from "../../web/tools/import/samples.js";

/** Math.sin differs between engines in its last bit. */
const rounded = (rig) =>
  JSON.stringify(rig, (_, value) => (typeof value === "number" ? value.toFixed(10) : value));

test("with the manual's import map, a page imports what Node does", async (t) => {
  const [, map] = /```html\n([^]*?)```/.exec(
    fs.readFileSync(path.join(ROOT, "docs/libraries.md"), "utf8"),
  );
  const routes = {
    "host.html": `<!doctype html>${map}<script type="module">
      import { importRig } from "furiko/import"; window.importRig = importRig;</script>`,
    ...Object.fromEntries(
      fs
        .readdirSync(DIST)
        .filter((file) => /\.(js|wasm)$/.test(file))
        .map((file) => [
          `node_modules/furiko/dist/${file}`,
          fs.readFileSync(path.join(DIST, file)),
        ]),
    ),
  };
  const server = await startServer({ root: ROOT, routes });
  t.after(server.close);
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await openPage(browser, `${server.url}host.html`);
  const files = { ...FILES, "meshed.urdf": withMesh("a.obj"), "a.obj": obj([0.1, 0.2, 0.3]) };
  for (const entry of ["tilted-arm.urdf", "meshed.urdf", "gantry.xml"]) {
    const rig = await page.evaluate((...args) => window.importRig(...args), entry, files);
    assert.equal(rounded(rig), rounded(await importRig(entry, files)));
    assert.equal(
      server.requests.some((file) => file.includes("mujoco")),
      entry.endsWith(".xml"),
    );
  }
  assert.deepEqual(page.problems, []);
});
