// What the README's tag and embed.html show where something that they need is missing.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { DIST, ROOT } from "../../../scripts/build/paths.js";
import { sceneReady } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";
import { README_HEAD, README_TAG, fired, isRed, picture, screen, useHomepage } from "./homepage.js";

const site = useHomepage();
const GREY = [170, 170, 170];
const PHONE = { head: README_HEAD, css: "", viewport: { width: 360, height: 260 } };
const STILL = README_TAG.replace("<furiko-scene", "<furiko-scene paused");
const NO_CHILD = README_TAG.replace(/<img.*?>/, "");
const isDark = (colour) => Math.max(...colour) < 90;

/** Takes away what Safari 15.0 lacks and the element might touch. */
function becomeSafari15() {
  delete ShadowRoot.prototype.adoptedStyleSheets;
  window.CSSStyleSheet = function () {
    throw new TypeError("Illegal constructor");
  };
  for (const name of ["at", "findLast", "toSorted", "toReversed"]) delete Array.prototype[name];
  delete Object.hasOwn;
  delete window.structuredClone;
}

test("the README's tag runs on a phone under a strict policy, without a word", async () => {
  assert.doesNotMatch(README_HEAD + README_TAG, /style=/);
  const page = await site.open(STILL, PHONE);
  assert.ok((await screen(page)).count(isRed) > 10);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.deepEqual(page.problems, []);
});

test("version 1 of the tag, with its inline style and no sheet, runs in the same place", async () => {
  const head = `<script type="module" src="furiko/furiko.js"></script>`;
  const tag = `<furiko-scene photo="lab.jpg" fov="48" camera-position="0.5 -2.6 1.4" camera-target="0 0 0.6"><img src="lab.jpg" width="1600" height="900" alt="Our lab" style="max-width: 100%; height: auto"></furiko-scene>`;
  const page = await site.open(tag, { ...PHONE, head, policy: "" });
  await page.waitForFunction(() => window.scene.simulation.steps > 0);
  const { x, y } = await page.evaluate(() => window.scene.project([0, 0, 0.6]));
  assert.ok(Math.hypot(x - 180, y - 101) < 4, `${x}, ${y}`);
  assert.deepEqual(page.problems, []);
});

for (const [cause, setting, message] of [
  ["a policy without WebAssembly", { policy: "default-src 'self'" }, /wasm-unsafe-eval/],
  ["Safari 15", { prepare: (page) => page.evaluateOnNewDocument(becomeSafari15) }, /Safari 16\.4/],
]) {
  test(`${cause}: it shows the photo or a still and one line, fires error and rejects ready`, async () => {
    for (const [tag, hasPhoto] of [
      [README_TAG, true],
      [NO_CHILD, true],
      [README_TAG.replace("<img src", "<img data-src"), true],
      ["<furiko-scene></furiko-scene>", false],
    ]) {
      const page = await site.open(tag, { ...PHONE, ...setting, wait: false });
      assert.match(await page.evaluate(() => window.scene.ready.catch(String)), message);
      assert.equal((await fired(page, "error")).length, 1);
      assert.match(await page.evaluate(() => window.part(".poster").innerText), /cannot run/);
      if (tag !== README_TAG && hasPhoto) await page.waitForFunction(() => window.part("img"));
      const shot = await screen(page);
      assert.ok(shot.count(isDark) > 3000, "the line shows");
      if (hasPhoto) assert.deepEqual(shot.at({ x: 350, y: 150 }), GREY);
      else assert.ok(shot.count(isRed) > 100);
      assert.deepEqual(
        page.problems.filter((text) => !/^<furiko-scene>|WebAssembly/.test(text)),
        [],
      );
    }
  });
}

test("the scripts hold no pattern that Safari 15 cannot read", () => {
  for (const name of ["furiko.js", "engine.js", "core.js"]) {
    // The engine's binary is one long line, which holds anything.
    const lines = fs.readFileSync(`${DIST}/${name}`, "utf8").split("\n");
    const code = lines.filter((line) => !line.includes("\\0\\0"));
    assert.doesNotMatch(code.join("\n"), /\(\?<[=!]|static\s*\{/, name);
  }
});

test("without scripts, or in a sandbox, the tag and embed.html show a picture and one line", async () => {
  site.routes["inner.html"] = `<!doctype html><link rel="stylesheet" href="site.css">
    ${README_HEAD}${README_TAG}`;
  for (const [address, sandbox, hasPhoto] of [
    ["inner.html", "", true],
    ["inner.html", "allow-scripts", true],
    ["embed.html#photo=lab.jpg", "", false],
    ["embed.html#photo=lab.jpg", "allow-scripts", true],
  ]) {
    const page = await site.open(`<iframe sandbox="${sandbox}" src="${address}"></iframe>`, {
      ...PHONE,
      css: "iframe { width: 360px; height: 210px; border: 0 }",
    });
    let shot;
    // The line waits a while for the element.
    do shot = await screen(page);
    while (shot.count((colour) => Math.max(...colour) < 110) < 200);
    if (hasPhoto) assert.deepEqual(shot.at({ x: 355, y: 150 }), GREY, address);
    else assert.ok(shot.count(isRed) > 100);
  }
});

test("embed.html runs in a sandbox that keeps its origin, or whose server sends CORS", async (t) => {
  const open = await startServer({ headers: { "access-control-allow-origin": "*" } });
  t.after(open.close);
  for (const [folder, sandbox] of [
    [site.url, "allow-scripts allow-same-origin"],
    [open.url, "allow-scripts"],
  ]) {
    const tag = `<iframe sandbox="${sandbox}" src="${folder}embed.html#paused"></iframe>`;
    const page = await site.open(tag, { policy: "" });
    const frame = await (await page.$("iframe")).contentFrame();
    await frame.evaluate(sceneReady);
    assert.equal(await frame.$("figure"), null);
  }
});

test("while the photo hangs the rig shows, and ready waits for the photo", async () => {
  const held = [];
  site.routes["slow.png"] = (request, response) => held.push(response);
  const page = await site.open("", {
    ...PHONE,
    // Only the wait for `ready` is made endless, so that a slow machine cannot outlast it.
    prepare: (page) =>
      page.evaluateOnNewDocument(({ setTimeout } = window) => {
        window.setTimeout = (callback, delay) => setTimeout(callback, delay < 5000 ? delay : 1e9);
      }),
  });
  await page.$eval(
    "main",
    (main, tag) => (main.innerHTML = tag),
    STILL.replaceAll("lab.jpg", "slow.png"),
  );
  await page.waitForFunction(() => window.scene.renderInfo.frames > 0);
  assert.ok((await screen(page)).count(isRed) > 10);
  assert.deepEqual(await fired(page, "load"), []);

  site.routes["slow.png"] = picture(160, 90);
  for (const response of held) response.end(site.routes["slow.png"]);
  await page.evaluate(() => window.scene.ready);
  assert.deepEqual((await screen(page)).at({ x: 5, y: 5 }), GREY);
});

test("a camera that misses the rig, and a rig that no tag can show, are named", async () => {
  const page = await site.open(STILL, PHONE);
  const messagesFor = (name, value) =>
    page.evaluate(
      (name, value, { scene } = window) => {
        const [before, heard] = [scene.getAttribute(name), window.fired("error").length];
        scene.setAttribute(name, value);
        const hinted = scene.simulation && !window.part(".hint").hidden;
        scene.setAttribute(name, before ?? "");
        const errors = scene.simulation && window.fired("error").slice(heard);
        return `${errors.map(({ message }) => message)}${hinted ? " (hinted)" : ""}`;
      },
      name,
      value,
    );
  for (const [name, value] of [
    ["camera-target", "1 -6 1.4"],
    ["camera-target", "9 0 0.6"],
    ["rig-position", "0 0 30"],
    ["camera-position", "500 -2600 1400"],
  ]) {
    assert.match(await messagesFor(name, value), /^The camera does not see the rig.*z up\.$/);
  }
  assert.equal(await messagesFor("camera-target", "1 0 0.6"), " (hinted)");
  assert.match(await messagesFor("rig", "unicycle"), /twin-rotary.*unicycle.*\(hinted\)$/);
});

test("a camera that misses the rig, with no photo, shows the rig all the same", async () => {
  const tag = `<furiko-scene paused camera-position="0 -2 1" camera-target="0 -9 1"></furiko-scene>`;
  const page = await site.open(tag);
  assert.ok((await screen(page)).count(isRed) > 10);
  assert.match((await fired(page, "error"))[0].message, /does not see the rig/);
});

test("the README's tag shows a rig whole that is taller than its photo", async () => {
  const page = await site.open(STILL.replace("paused", `paused rig="triple-cart-pole"`), PHONE);
  const top = await page.evaluate(({ scene } = window) => {
    const { simulation } = scene;
    return scene.project(scene.toWorld(simulation.pointOn(3, 1, simulation.linearise().state)));
  });
  assert.ok(top.y > 0 && top.x > 0 && top.x < 360, `${top.x}, ${top.y}`);
});

test("a rig file that stalls is said to be loading, and runs when it comes", async () => {
  const held = [];
  site.routes["slow.json"] = (request, response) => held.push(response);
  const page = await site.open(`<furiko-scene paused rig="slow.json"></furiko-scene>`, {
    wait: false,
  });
  await page.waitForFunction(() => /is loading/.test(window.part(".poster")?.textContent));
  while (held.length === 0) await screen(page);
  held[0].end(fs.readFileSync(`${ROOT}/rigs/furuta/furuta.json`));
  await page.evaluate(() => window.scene.ready);
  assert.equal(await page.evaluate(() => window.part(".poster")), null);
});

test("a lost connection is not blamed on the browser, and the rig comes when it is back", async () => {
  site.routes["far.json"] = fs.readFileSync(`${ROOT}/rigs/furuta/furuta.json`);
  const page = await site.open(`<furiko-scene paused rig="cart-pole"></furiko-scene>`);
  await page.setOfflineMode(true);
  for (const rig of ["two-wheeler", "far.json"]) {
    const message = await page.evaluate((rig, { scene } = window) => {
      scene.setAttribute("rig", rig);
      return scene.ready.catch(String);
    }, rig);
    assert.match(message, /connection/);
    assert.match(await page.evaluate(() => window.part(".poster").innerText), /did not load/);
  }
  await page.setOfflineMode(false);
  await page.waitForFunction(() => window.scene.simulation?.rig.name === "furuta");
});
