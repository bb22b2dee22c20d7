// From a lab's model, or its typed numbers, to a served zip in which the rig stands.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import axe from "axe-core";
import { unzipSync, zipSync } from "fflate";
import { launchBrowser, openPage } from "../../support/browser.js";
import { STRICT_POLICY, sceneReady } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";
import { urdf } from "../../web/tools/import/samples.js";
import { MODELS, macZip, windowsZip } from "../../web/pages/studio/models.js";
import { phonePhoto } from "./photos.js";
import { StudioPage } from "./studio-page.js";

const POLICY = `${STRICT_POLICY["content-security-policy"]}; img-src 'self' blob:`;
/** A model may lack its motor at first, and the policy objects to a pasted iframe's `style`. */
const EXPECTED = /has no motor|inline style/;
let browser, server, studio, photo;

before(async () => {
  [browser, server] = await Promise.all([
    launchBrowser({ args: ["--disable-3d-apis"] }),
    startServer({ headers: { "content-security-policy": POLICY } }),
  ]);
});
after(() => Promise.all([browser?.close(), server?.close()]));
beforeEach(async () => {
  studio = await StudioPage.open(browser, server);
  photo ??= ["lab.jpg", await phonePhoto(studio.page)];
});
afterEach(async () => {
  const { problems } = studio.page;
  await studio.close();
  assert.deepEqual(
    problems.filter((problem) => !EXPECTED.test(problem)),
    [],
  );
});

const message = () => studio.text("#message-text");
const isShown = (selector) => studio.page.$eval(selector, (element) => element.checkVisibility());
const valueOf = (selector) => studio.page.$eval(selector, ({ value }) => value);

/** Gives the paths of the files. */
function onDisk(files) {
  return Object.entries(files).map(([name, content]) => {
    const file = path.join(studio.downloads, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
    return file;
  });
}

/** Serves a zip as it is, runs its page or its iframe, and gives the rig once that stands. */
async function standingIn(zip, address = "index.html") {
  const site = await startServer({
    root: studio.downloads,
    routes: unzipSync(zip),
    headers: STRICT_POLICY,
  });
  const page = await openPage(browser, `${site.url}furiko-site/${address}`, {
    width: 360,
    height: 300,
  });
  try {
    await page.evaluate(sceneReady);
    const found = await page.$eval("furiko-scene", (scene) => {
      scene.paused = true;
      const { simulation } = scene;
      while (simulation.mode !== "balancing" && simulation.time < 25) scene.step(500);
      scene.step(500);
      const { name, motors, links, meshes, parameters } = simulation.rig;
      const rises = links.map(
        (_, i) => simulation.pointOn(i + 1, 1)[2] - simulation.pointOn(i + 1, 0)[2],
      );
      return {
        mode: simulation.mode,
        name,
        motors,
        rises,
        parameters,
        meshes: Object.keys(meshes ?? {}).length,
      };
    });
    assert.deepEqual([found.mode, page.problems], ["balancing", []]);
    return found;
  } finally {
    await Promise.all([page.close(), site.close()]);
  }
}

const WAYS = {
  async "a URDF in a dropped ROS package, which names no motor"() {
    await studio.drop(photo);
    onDisk(MODELS.pendubot);
    await studio.dropPaths(path.join(studio.downloads, "bench_arm"));
    await studio.idle();
    assert.match(await studio.text("#motor-question"), /Which joint/);
    await studio.select("#motor1-joint", "shoulder");
    assert.match(await studio.text("#motor-question"), /how strong/);
    await studio.type("#motor1-limit", "４,５ Nm");
    return { name: "Bench arm", meshes: 3, motors: [{ joint: "shoulder", limit: 4.5 }] };
  },
  async "a URDF in a zip from Japanese Windows, dropped with the photo"() {
    await studio.drop(["装置.zip", windowsZip(MODELS.cart)], photo, ["README.md", "Notes"]);
    await studio.click("#next");
    assert.equal(await isShown("#motor1-limit"), false);
    return { name: "台車", meshes: 2, motors: [{ joint: "slide", limit: 12 }] };
  },
  async "an MJCF in a zip from macOS, before any photo"() {
    await studio.drop(["furuta.zip", macZip(MODELS.furuta)]);
    await studio.page.evaluate(sceneReady, "#bare-rig furiko-scene");
    await studio.reload();
    await studio.drop(photo);
    await studio.click("#next");
    return { name: "rotary", meshes: 2, motors: [{ joint: "arm", limit: 0.4 }] };
  },
  async "an MJCF in chosen files, whose motor's strength is left to the trial"() {
    await studio.drop(photo);
    await (await studio.page.$("#model-files")).uploadFile(...onDisk(MODELS.wheel));
    const [, limit] = /stands with a motor of ([\d.]+)\sN·m/.exec(await studio.verdict());
    await studio.click("#use-remedy");
    return { name: "wheel", meshes: 1, motors: [{ joint: "wheel", limit: Number(limit) }] };
  },
  async "one of two URDFs in a chosen folder, with a DC motor"() {
    await studio.drop(photo);
    onDisk(MODELS.pendulums);
    await (
      await studio.page.$("#model-folder")
    ).uploadFile(path.join(studio.downloads, "pendulums"));
    await studio.page.waitForSelector("#which-model[open]");
    await studio.click("#models button");
    await studio.click("#motor1-by-dc");
    const numbers = { volts: "12 V", resistance: "8 ohm", torqueConstant: "40 mNm/A", gear: "5" };
    for (const [name, text] of Object.entries(numbers)) await studio.type(`#motor1-${name}`, text);
    assert.match(await studio.text("#motor1-result"), /0\.3\sN·m at rest.*0\.005\sN·m·s/);
    return { name: "long", meshes: 1, motors: [{ joint: "pivot", limit: 0.3 }] };
  },
};

for (const [title, bring] of Object.entries(WAYS)) {
  test(`${title}, stands in the served zip`, async () => {
    const expected = await bring();
    assert.match(await studio.verdict(), /^It stands\./);
    const { name, meshes, motors, rises } = await standingIn(await studio.downloadZip());
    assert.deepEqual({ name, meshes, motors }, expected);
    assert.ok(
      rises.every((rise) => rise > 0.15),
      `${rises}`,
    );
  });
}

test("a catalogue rig takes typed numbers and a goal, and its zip, tag and iframe bring them back", async () => {
  await studio.drop(photo);
  await studio.click("#next");
  await studio.select("#rig", "double-cart-pole");
  assert.equal((await studio.attributes()).rig, "double-cart-pole");
  await studio.type("#rod1-length", "30 cm");
  await studio.type("#cart-mass", "1500 g");
  await studio.select("#goal-1", "down");
  assert.match(await studio.verdict(), /^It stands\./);
  const [iframe, tag] = [await studio.code("iframe"), await studio.code()];
  assert.match(tag, /rig="furiko-site\/rig.json"\s+goal="down up"/);
  const zip = await studio.downloadZip();
  const framed = /src="furiko-site\/(.*?)"/.exec(iframe)[1].replaceAll("&amp;", "&");
  const { rises, parameters } = await standingIn(zip, framed);
  assert.deepEqual(
    [...rises.map((rise) => rise.toFixed(1)), parameters["cart.mass"].default],
    ["-0.3", rises[1].toFixed(1), 1.5],
  );
  assert.ok(rises[1] > 0.4);

  const startOver = async () => (await studio.click("#step-photo"), studio.click("#start-over"));
  await startOver();
  await studio.drop(["furiko-site.zip", zip]);
  assert.deepEqual(
    [await valueOf("#rig"), await valueOf("#rod1-length"), await studio.code()],
    ["double-cart-pole", "0.3", tag],
  );
  for (const code of [tag, iframe]) {
    await startOver();
    await studio.paste(code);
    await studio.drop(photo);
    assert.ok(await isShown("#rig-awaited"));
    await studio.drop(["rig.json", unzipSync(zip)["furiko-site/rig.json"]]);
    assert.deepEqual([await isShown("#rig-awaited"), await studio.code()], [false, tag]);
  }
});

test("meshes may follow their model, and the rig outlasts another choice, a reload and Undo", async () => {
  const shown = () =>
    studio.page.$eval("#scene", async (scene) => {
      await scene.ready;
      const { name, meshes, motors } = scene.simulation.rig;
      return [name, Object.keys(meshes ?? {}).length, motors[0]?.limit];
    });
  await studio.drop(photo);
  await studio.drop(["long.urdf", MODELS.pendulums["pendulums/long.urdf"]]);
  assert.ok(await isShown("#notes .warning"));
  await studio.type("#motor1-limit", "0.5");
  await studio.drop(["rod.dae", MODELS.pendulums["pendulums/rod.dae"]]);
  assert.deepEqual(await shown(), ["long", 1, 0.5]);
  await studio.select("#rig", "acrobot");
  await studio.reload();
  await studio.click("#undo");
  await studio.page.waitForSelector("#motor1-joint");
  assert.deepEqual(await shown(), ["long", 1, 0.5]);
  await studio.select("#rig", "furuta");
  await studio.select("#rig", "own");
  assert.deepEqual(await shown(), ["long", 1, 0.5]);
});

test("the zip and the draft of version 2 still resume", async () => {
  const fixture = (name) =>
    fs.readFileSync(new URL(`../../web/pages/studio/fixtures/${name}`, import.meta.url));
  const expected = fixture("tag-v2.txt").toString().trim();
  const shown = () => Promise.all(["#rig", "#motor1-volts", "#table-height"].map(valueOf));
  await studio.drop(["furiko-site.zip", fixture("site-v2.zip")]);
  assert.deepEqual([await studio.code(), await shown()], [expected, ["own", "24", "0.7"]]);

  // Without its stored files, as after the browser has cleared them.
  const files = unzipSync(fixture("site-v2.zip"));
  await studio.page.evaluate(
    (json) => localStorage.setItem("furiko.studio", json),
    fixture("draft-v2.json").toString(),
  );
  await studio.reload();
  await studio.drop(...["lab.jpg", "rig.json"].map((name) => [name, files[`furiko-site/${name}`]]));
  assert.deepEqual([await studio.code(), await shown()], [expected, ["own", "24", "0.7"]]);
});

test("the questions, the notes and the choice of model pass axe-core, and fit a phone in Japanese", async () => {
  const check = async () => {
    const found = await studio.page.evaluate(async () => [
      ...(await window.axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].target}`),
      document.documentElement.scrollWidth,
    ]);
    assert.deepEqual(found, [360]);
  };
  await studio.page.setViewport({ width: 360, height: 740 });
  await studio.click(".language");
  await studio.page.evaluate(axe.source);
  await studio.drop([
    "arm.urdf",
    MODELS.pendubot["bench_arm/urdf/arm.urdf"].replaceAll("elbow", "e".repeat(150)),
  ]);
  await check();
  await studio.drop(photo);
  await studio.click("#step-rig");
  await studio.select("#motor1-joint", "shoulder");
  await studio.click("#motor1-by-dc");
  await studio.reveal("#goal");
  await check();
  await studio.dropPaths(...onDisk(MODELS.pendulums));
  await studio.page.waitForSelector("#which-model[open]");
  await check();
});

test("a bad or cancelled model gets its cause, and the work stays", async () => {
  await studio.drop(photo);
  const work = await studio.draft();
  for (const [name, content, expected] of [
    ["rig.step", "ISO-10303-21;", /no model with joints.*URDF or MJCF/],
    ["<b>.urdf", urdf({ type: "floating" }), /^<b>\.urdf: The rig must be fixed.*pivot/],
    ["empty.urdf", "", /^empty\.urdf: This model cannot be used/],
    ["next.json", '{"version": 99, "bodies": []}', /version 99/],
    ["parts.zip", zipSync({ "a.stl": new Uint8Array(84) }), /no model with joints/],
  ]) {
    await studio.drop([name, content]);
    assert.match(await message(), expected);
  }
  await studio.dropPaths(...onDisk(MODELS.pendulums));
  await studio.page.waitForSelector("#which-model[open]");
  await studio.page.keyboard.press("Escape");
  await studio.idle();
  assert.match(await message(), /Cancelled/);

  // A worker that never arrives leaves time to press the button.
  server.routes["pages/studio-worker.js"] = () => {};
  await studio.dropPaths(...onDisk(MODELS.wheel));
  await studio.page.waitForSelector("#import-progress", { visible: true });
  await studio.click("#cancel-import");
  delete server.routes["pages/studio-worker.js"];
  assert.match(await message(), /Cancelled/);
  assert.deepEqual(await studio.draft(), work);
});

test("a tag says that it keeps the rig file, and another rig's zip leaves the lab's own on offer", async () => {
  await studio.drop(photo);
  await studio.drop([
    "rig.json",
    fs.readFileSync(new URL("../../../rigs/furuta/furuta.json", import.meta.url)),
  ]);
  await studio.paste(await studio.code());
  assert.match(await message(), /your rig are kept/);

  await studio.select("#rig", "acrobot");
  await studio.drop(["site.zip", await studio.downloadZip()]);
  assert.equal(await valueOf("#rig"), "acrobot");
  await studio.select("#rig", "own");
  assert.match(await studio.text("#own-name"), /furuta/);
});
