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
import { SCENE, StudioPage } from "./studio-page.js";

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

const fixture = (name) =>
  fs.readFileSync(new URL(`../../web/pages/studio/fixtures/${name}`, import.meta.url));
const message = () => studio.message();
const chosenRig = () => studio.valueOf("Rig", "combobox");
const STRENGTH = "Largest torque at the joint (N·m)";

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
        motors: motors.map(({ joint, limit }) => ({ joint, limit })),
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
    assert.match(await studio.words(), /Which joint/);
    await studio.choose("The joint with the motor", "shoulder (turns)");
    assert.match(await studio.words(), /how strong/);
    await studio.type(STRENGTH, "４,５ Nm");
    return { name: "Bench arm", meshes: 3, motors: [{ joint: "shoulder", limit: 4.5 }] };
  },
  async "a URDF in a zip from Japanese Windows, dropped with the photo"() {
    await studio.drop(["装置.zip", windowsZip(MODELS.cart)], photo, ["README.md", "Notes"]);
    await studio.next();
    assert.equal(await studio.shows("Largest force (N)", "textbox"), false);
    return { name: "台車", meshes: 2, motors: [{ joint: "slide", limit: 12 }] };
  },
  async "an MJCF in a zip from macOS, before any photo"() {
    await studio.drop(["furuta.zip", macZip(MODELS.furuta)]);
    await studio.page.evaluate(sceneReady, ".drop-zone furiko-scene");
    await studio.reload();
    await studio.drop(photo);
    await studio.next();
    return { name: "rotary", meshes: 2, motors: [{ joint: "arm", limit: 0.4 }] };
  },
  async "an MJCF in chosen files, whose motor's strength is left to the trial"() {
    await studio.drop(photo);
    await studio.next();
    await studio.upload("Open your own model", ...onDisk(MODELS.wheel));
    const [, limit] = /stands with a motor of ([\d.]+)\sN·m/.exec(await studio.verdict());
    await studio.press("Use that");
    return { name: "wheel", meshes: 1, motors: [{ joint: "wheel", limit: Number(limit) }] };
  },
  async "one of two URDFs in a chosen folder, with a DC motor"() {
    await studio.drop(photo);
    onDisk(MODELS.pendulums);
    await studio.next();
    await studio.upload("Open its folder", path.join(studio.downloads, "pendulums"));
    await studio.answer("long.urdf pendulums/");
    await studio.pick("DC motor");
    const numbers = {
      "Supply (V)": "12 V",
      "Resistance (Ω)": "8 ohm",
      "Torque constant (N·m/A)": "40 mNm/A",
      "Gear ratio": "5",
    };
    for (const [name, text] of Object.entries(numbers)) await studio.type(name, text);
    assert.match(await studio.words(), /Motor: 12\sV/);
    return { name: "long", meshes: 1, motors: [{ joint: "pivot", limit: 12 }] };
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
  await studio.next();
  await studio.chooseRig("double-cart-pole");
  assert.equal((await studio.attributes()).rig, "double-cart-pole");
  await studio.unfold("Lengths");
  await studio.type("Rod 1, length (m)", "30 cm");
  await studio.type("Cart's mass (kg)", "1500 g");
  await studio.unfold("Where it balances");
  await studio.choose("Rod 1", "Down");
  assert.match(await studio.verdict(), /^It stands\./);
  const [iframe, tag] = [await studio.code("iframe"), await studio.code()];
  assert.match(tag, /rig="furiko-site\/rig-\w+\.json"\s+goal="down up"/);
  const zip = await studio.downloadZip();
  const framed = /src="furiko-site\/(.*?)"/.exec(iframe)[1].replaceAll("&amp;", "&");
  const { rises, parameters } = await standingIn(zip, framed);
  assert.deepEqual(
    [...rises.map((rise) => rise.toFixed(1)), parameters["cart.mass"].default],
    ["-0.3", rises[1].toFixed(1), 1.5],
  );
  assert.ok(rises[1] > 0.4);

  const rigName = /rig-\w+\.json/.exec(tag)[0];
  const resumed = async () => {
    await studio.press("Rig");
    return [await chosenRig(), await studio.valueOf("Rod 1, length (m)"), await studio.code()];
  };
  await studio.startOver();
  await studio.drop(["furiko-site.zip", zip]);
  assert.deepEqual(await resumed(), ["double-cart-pole", "0.3", tag]);
  for (const code of [tag, iframe]) {
    await studio.startOver();
    await studio.paste(code);
    await studio.drop(photo);
    assert.ok(await studio.shows("Choose the rig file"));
    await studio.drop([rigName, unzipSync(zip)[`furiko-site/${rigName}`]]);
    assert.deepEqual(await resumed(), ["double-cart-pole", "0.3", tag]);
  }
});

test("meshes may follow their model after a reload, and the rig outlasts another choice, a reload and Undo", async () => {
  const shown = () =>
    studio.page.$eval(SCENE, async (scene) => {
      await scene.ready;
      const { name, meshes, motors } = scene.simulation.rig;
      return [name, Object.keys(meshes ?? {}).length, motors[0]?.limit];
    });
  await studio.drop(photo);
  await studio.drop(["long.urdf", MODELS.pendulums["pendulums/long.urdf"]]);
  assert.match(await studio.words(), /Some shapes are missing/);
  await studio.type(STRENGTH, "0.5");
  await studio.reload();
  await studio.drop(["rod.dae", MODELS.pendulums["pendulums/rod.dae"]]);
  assert.deepEqual(await shown(), ["long", 1, 0.5]);
  await studio.chooseRig("acrobot");
  await studio.reload();
  await studio.press("Undo");
  await studio.page.waitForSelector("::-p-text(Your own rig: long)");
  assert.deepEqual(await shown(), ["long", 1, 0.5]);
  await studio.chooseRig("furuta");
  await studio.choose("Rig", "Your own rig");
  assert.deepEqual(await shown(), ["long", 1, 0.5]);
});

test("the zip and the draft of version 2 still resume", async () => {
  const notes = 'data-table="0.7"\n  data-motors="shoulder 0 24 2 0.06 6 0"\n  $&';
  const expected = fixture("tag-v2.txt").toString().trim().replace("data-fingerprint", notes);
  async function shown() {
    await studio.press("Rig");
    await studio.unfold("Motor");
    return [
      await chosenRig(),
      await studio.valueOf("Supply (V)"),
      await studio.valueOf("Height (m)"),
    ];
  }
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

test("the zip of version 3, and its draft with its files, still resume", async () => {
  const expected = fixture("tag-v3.txt").toString().trim();
  await studio.drop(["furiko-site.zip", fixture("site-v3.zip")]);
  assert.equal(await studio.code(), expected);
  const files = Object.entries(unzipSync(fixture("site-v3.zip"))).map(([name, bytes]) => [
    path.basename(name),
    bytes,
  ]);
  await studio.startOver();
  await studio.drop(...files.filter(([name]) => /^studio\.json$|\.(jpg|png)$/.test(name)));
  assert.equal(await studio.code(), expected);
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
  await studio.press("日本語");
  await studio.page.evaluate(axe.source);
  await studio.drop([
    "arm.urdf",
    MODELS.pendubot["bench_arm/urdf/arm.urdf"].replaceAll("elbow", "e".repeat(150)),
  ]);
  await check();
  await studio.drop(photo);
  await studio.press("装置");
  await studio.choose("モーターのある関節", "shoulder（回転）");
  await studio.type("関節での最大トルク (N·m)", "4");
  await studio.pick("DC モーター");
  await studio.unfold("目標の姿勢");
  await check();
  await studio.dropPaths(...onDisk(MODELS.pendulums));
  await studio.page.waitForSelector("dialog[open]");
  await check();
});

test("a bad or cancelled model gets its cause, and the work stays", async () => {
  await studio.drop(photo);
  const work = await studio.draft();
  for (const [name, content, expected] of [
    ["rig.step", "ISO-10303-21;", /no model with joints.*URDF, SDF or MJCF/],
    ["<b>.urdf", urdf({ type: "floating" }), /^<b>\.urdf: The rig must be fixed.*pivot/],
    ["empty.urdf", "", /^empty\.urdf: This model cannot be used/],
    ["next.json", '{"version": 99, "bodies": []}', /version 99/],
    ["parts.zip", zipSync({ "a.stl": new Uint8Array(84) }), /no model with joints/],
  ]) {
    await studio.drop([name, content]);
    assert.match(await message(), expected);
  }
  await studio.dropPaths(...onDisk(MODELS.pendulums));
  await studio.page.waitForSelector("dialog[open]");
  await studio.page.keyboard.press("Escape");
  await studio.idle();
  assert.match(await message(), /Cancelled/);

  // A worker that never arrives leaves time to press the button.
  server.routes["pages/studio-worker.js"] = () => {};
  await studio.dropPaths(...onDisk(MODELS.wheel));
  await studio.press("Cancel");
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
  assert.match(await message(), /rig file is kept/);

  await studio.chooseRig("acrobot");
  await studio.drop(["site.zip", await studio.downloadZip()]);
  assert.equal(await chosenRig(), "acrobot");
  await studio.choose("Rig", "Your own rig");
  assert.match(await studio.words(), /Your own rig: furuta/);
});
