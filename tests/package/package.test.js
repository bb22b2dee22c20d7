import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/build/paths.js";
import { launchBrowser, openPage } from "../support/browser.js";
import { sceneReady, stepUntilBalanced } from "../support/scenes.js";
import { startServer } from "../support/server.js";
import { FILES } from "../web/tools/import/samples.js";
import { emptyProject, run, scratch, snapshotCheckout, startCommand } from "./install.js";

const MODELS = path.join(ROOT, "tests/web/tools/import/models");

const checkout = await snapshotCheckout();
fs.symlinkSync(path.join(ROOT, "node_modules"), path.join(checkout, "node_modules"));
const [packed] = Object.values(JSON.parse(await run(checkout, ["npm", "pack", "--json"])));
const tarball = path.join(checkout, packed.filename);

const browser = await launchBrowser();
after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

const furiko = (project, ...args) => run(project, ["npx", "--no", "--", "furiko", ...args]);

async function openBalanced(t, url) {
  const page = await openPage(browser, url, { width: 360, height: 400 });
  t.after(() => page.close());
  await page.evaluate(sceneReady);
  await page.$eval("furiko-scene", (scene) => (scene.paused = true));
  assert.ok(await page.evaluate(stepUntilBalanced));
  assert.deepEqual(page.problems, []);
  return page;
}

test("the tarball holds what is built, and no compiler is needed to install it", async () => {
  const files = packed.files.map((file) => file.path);
  assert.deepEqual(
    files.filter((file) => /^(cpp|tests|build)\//.test(file)),
    [],
  );
  const project = emptyProject("no-compiler");
  const cache = path.join(project, "cache");
  const install = ["npm", "install", "--foreground-scripts", tarball];
  const printed = await run(project, install, { XDG_CACHE_HOME: cache });
  assert.match(printed, /^\s*added 2 packages/);
  assert.ok(!fs.existsSync(cache));
});

for (const [route, source] of [
  ["npm pack", tarball],
  ["git", `git+${pathToFileURL(checkout)}`],
]) {
  describe(`installed from ${route}`, () => {
    const project = emptyProject(route);
    const installed = (file) =>
      fs.readFileSync(path.join(project, "node_modules/furiko", file), "utf8");
    before(() => run(project, ["npm", "install", source], { npm_config_allow_git: "all" }));

    test("serve shows the pages, and the files of copy run their two lines", async (t) => {
      const server = await startCommand(project, ["furiko", "serve", "--port", "0"]);
      t.after(server.close);
      for (const page of ["studio", "lessons", "embed", "offline"]) {
        assert.equal((await fetch(`${server.url}${page}.html`, { method: "HEAD" })).status, 200);
      }
      const demo = await openBalanced(t, server.url);
      const lines = await demo.$eval("#snippet", (snippet) => snippet.textContent);

      await furiko(project, "copy", "public/furiko-site/furiko");
      fs.writeFileSync(path.join(project, "public/index.html"), `<!doctype html>${lines}`);
      const site = await startServer({ root: path.join(project, "public"), base: "/~lab/" });
      t.after(site.close);
      await openBalanced(t, site.url);
      await openBalanced(t, `${site.url}furiko-site/furiko/embed.html`);
    });

    test("run streams CSV, and the entries import on a server", async () => {
      const csv = await furiko(project, "run", "--rig", "double-pendulum", "--duration", "1");
      assert.match(csv, /^time \(s\),/m);
      const script = `import "furiko"; import "furiko/camera"; import "furiko/fit"; import "furiko/react";
        const simulation = (await (await import("furiko/engine")).loadEngine()).createSimulation();
        simulation.advance(500);
        console.log(simulation.time);`;
      assert.equal(await run(project, ["node", "--input-type=module", "-e", script]), "1\n");
    });

    test("mark scores a controller", async () => {
      const code = "const [K] = lqr([99, 15, 1, 1], 1), control = (m) => -dot(K, rig.error(m));";
      fs.writeFileSync(path.join(project, "student.js"), code);
      assert.match(await furiko(project, "mark", "hold", "student.js"), /^student\.js,passed,/m);
    });

    test("import reads a model, as a command and as an entry", async () => {
      fs.cpSync(MODELS, path.join(project, "models"), { recursive: true });
      await furiko(project, "import", "models/gantry.xml", "-o", "rig.json");
      const rig = JSON.parse(fs.readFileSync(path.join(project, "rig.json"), "utf8"));
      assert.equal(rig.motors.length, 2);
      const script = `import { importRig } from "furiko/import";
        console.log((await importRig("gantry.xml", ${JSON.stringify(FILES)})).bodies[3].mass);`;
      const mass = await run(project, ["node", "--input-type=module", "-e", script]);
      assert.equal(Number(mass), rig.bodies[3].mass);
    });

    test("it ships a manifest and licence notices", () => {
      const manifest = JSON.parse(installed(JSON.parse(installed("package.json")).customElements));
      assert.equal(manifest.modules[0].declarations[0].tagName, "furiko-scene");
      const notices = installed("dist/furiko-licences.txt");
      for (const name of [
        "three",
        "exifreader",
        "uplot",
        "gifenc",
        "fflate",
        "Eigen",
        "Emscripten",
      ]) {
        assert.match(notices, new RegExp(`^${name}.*\\n=+$`, "m"));
      }
    });
  });
}

describe("in a React app under Vite", () => {
  const app = path.join(scratch, "app");
  before(async () => {
    fs.cpSync(new URL("app", import.meta.url), app, { recursive: true });
    await run(app, ["npm", "install", tarball]);
  });

  test("the declarations pass a strict type check", async () => {
    const tsc = path.join(ROOT, "node_modules/.bin/tsc");
    assert.equal(await run(app, [tsc, "-p", "."]).catch(({ stdout }) => stdout || "failed"), "");
  });

  async function assertWorks(t, url) {
    const page = await openBalanced(t, url);
    await page.click("furiko-scene");
    await page.waitForFunction(() => document.querySelector("output").textContent === "1");
    await page.$eval("furiko-scene", (scene) => (scene.paused = true));
    await page.click("button");
    await page.waitForFunction(() => !document.querySelector("furiko-scene").paused);
    const name = await page.evaluate(
      async (files) => (await window.importModel("gantry.xml", files)).name,
      FILES,
    );
    assert.equal(name, "gantry");
  }

  test("it works when built", async (t) => {
    await run(app, ["npx", "--no", "--", "vite", "build", "--base=./"]);
    const server = await startServer({ root: path.join(app, "dist") });
    t.after(server.close);
    await assertWorks(t, server.url);
  });

  test("it works in the development server", async (t) => {
    const server = await startCommand(app, ["vite", "--host", "127.0.0.1", "--port", "0"]);
    t.after(server.close);
    await assertWorks(t, server.url);
  });
});
