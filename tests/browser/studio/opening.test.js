// Whatever comes together is opened together, and what the zip holds survives being unpacked.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";
import { fileURLToPath } from "node:url";
import { unzipSync } from "fflate";
import { launchBrowser, openPage } from "../../support/browser.js";
import { STRICT_POLICY, sceneReady } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";
import { MODELS } from "../../web/pages/studio/models.js";
import { blackPng } from "../../web/tools/camera/fixtures.js";
import { urdf } from "../../web/tools/import/samples.js";
import { CORNERS, phonePhoto, quartered } from "./photos.js";
import { SCENE, StudioPage } from "./studio-page.js";

const SAMPLES = fileURLToPath(new URL("../../web/tools/import/models/", import.meta.url));
const [browser, server] = await Promise.all([
  launchBrowser({ args: ["--disable-3d-apis"] }),
  startServer(),
]);
after(() => Promise.all([browser.close(), server.close()]));

let studio;
beforeEach(async () => (studio = await StudioPage.open(browser, server)));
afterEach(() => studio.close());

const foreground = (x) => [
  "foreground.json",
  JSON.stringify({
    version: 1,
    photo: { width: 800, height: 600 },
    things: [{ outlines: [[x, 100, 300, 100, 300, 400]], foot: [300, 400], footHeight: 0 }],
  }),
];
const shownRig = () =>
  studio.page.$eval(SCENE, async (scene) => (await scene.ready, scene.simulation.rig.file));

test("a photo, a logo and things in front open with a model, and a file that did nothing is named", async () => {
  await studio.drop(
    ...Object.entries(MODELS.wheel),
    ["room.png", blackPng(800, 600)],
    ["logo.png", blackPng(80, 60)],
    foreground(100),
    ["spare.stl", "solid"],
  );
  const draft = await studio.draft();
  assert.deepEqual(
    [draft.photo.width, draft.rig, draft.foreground.things.length, Boolean(draft.logo)],
    [800, "own", 1, true],
  );
  assert.match(await studio.message(), /^Not used: spare\.stl\./);
});

test("two scenes' zips share a folder after the real unzip, whatever their photos are called", async (t) => {
  const scenes = [
    ["Küche.png", blackPng(800, 600), "cart-pole"],
    ["研究室.png", await quartered(studio.page, "image/png", 800, 600), "furuta"],
    ["研究室.png", blackPng(400, 300), "reaction-wheel"],
  ];
  const tags = [];
  for (const [i, [name, photo, rig]] of scenes.entries()) {
    await studio.drop([name, photo], ["logo.png", blackPng(80 + i, 60)], foreground(100 + i));
    await studio.press("Rig");
    await studio.chooseRig(rig);
    await studio.unfold("Lengths");
    await studio.type("Rod 1, length (m)", "0.3");
    await studio.unfold("Look");
    await studio.set("Rod 1", `#00ff0${i}`, "ColorWell");
    tags.push(await studio.code());
    const zip = path.join(studio.downloads, "site");
    fs.writeFileSync(zip, await studio.downloadZip());
    // A server's shell often has no locale.
    const env = { PATH: process.env.PATH, LC_ALL: i === 1 ? "C" : "C.UTF-8" };
    execFileSync("unzip", ["-oq", zip], { cwd: studio.downloads, env });
    await studio.startOver();
  }

  const routes = Object.fromEntries(
    tags.map((tag, i) => [`${i}.html`, `<meta charset="utf-8">${tag}`]),
  );
  const site = await startServer({ root: studio.downloads, routes, headers: STRICT_POLICY });
  t.after(site.close);
  const page = await openPage(studio.context);
  for (const [i, [, , rig]] of scenes.entries()) {
    await page.goto(`${site.url}${i}.html`);
    await page.evaluate(sceneReady);
    const found = await page.$eval("furiko-scene", async (scene) => {
      const things = await (await fetch(scene.getAttribute("foreground"))).json();
      const logo = await createImageBitmap(await (await fetch(scene.getAttribute("logo"))).blob());
      const colour = getComputedStyle(scene).getPropertyValue("--furiko-rod1");
      const image = scene.querySelector("img");
      await image.decode();
      const x = (800 * things.things[0].outlines[0][0]) / image.naturalWidth;
      return [scene.simulation.rig.name, x, logo.width, colour];
    });
    assert.deepEqual(found, [rig, 100 + i, 80 + i, `#00ff0${i}`]);
  }
  assert.deepEqual(
    page.problems.filter((problem) => !/favicon/.test(problem)),
    [],
  );
  await page.close();

  await studio.dropPaths(path.join(studio.downloads, "furiko-site"));
  await (await studio.page.waitForSelector("dialog[open] ::-p-text(scene with Küche)")).click();
  await studio.idle();
  assert.equal(await studio.code(), tags[0]);
});

test("studio.json alone brings back the marks, and awaits its photo", async () => {
  const photo = ["lab.jpg", await phonePhoto(studio.page)];
  await studio.drop(photo);
  await studio.markCorners(CORNERS);
  const [{ corners }, tag] = [await studio.draft(), await studio.code()];
  const { "furiko-site/studio.json": json } = unzipSync(await studio.downloadZip());
  for (const name of ["studio.json", "studio (1).json"]) {
    await studio.startOver();
    await studio.drop([name, json]);
    assert.match(await studio.words(), /drop or choose their photo/);
    await studio.drop(photo);
    assert.deepEqual([(await studio.draft()).corners, await studio.code()], [corners, tag]);
  }
});

test("a xacro package stands, and its arguments can be changed after a reload", async () => {
  await studio.drop(["room.png", blackPng(800, 600)]);
  await studio.dropPaths(path.join(SAMPLES, "cart_pole_description"));
  await studio.idle();
  assert.match(await studio.verdict(), /^It stands/);
  const centre = async () => Math.abs((await shownRig()).bodies.at(-1).centre[2]);
  const before = await centre();
  await studio.reload();
  await studio.unfold("The model's arguments");
  await studio.type("pole_length", "0.8");
  assert.ok(Math.abs((await centre()) - 2 * before) < 1e-6);
});

test("a xacro's missing or useless argument is asked for, and a missing include is named", async () => {
  await studio.drop(["room.png", blackPng(800, 600)]);
  const xacro = (more) =>
    urdf().replace(
      /<robot[^>]*>/,
      `<robot xmlns:xacro="http://ros.org/wiki/xacro" name="$(arg title)">${more}`,
    );
  await studio.drop(["rig.xacro", xacro('<xacro:arg name="title"/>')]);
  await studio.type("title", "Bench");
  assert.equal((await shownRig()).name, "Bench");
  const weightless = xacro(
    '<xacro:arg name="title" default="a"/><xacro:arg name="mass" default="0"/>',
  )
    .replace(/<mass value="[^"]*"/, '<mass value="$(arg mass)"')
    .replace(/<inertia [^>]*>/, "");
  await studio.drop(["rig.xacro", weightless]);
  assert.match(await studio.words(), /gives no rig.*mass/);
  await studio.type("mass", "0.25");
  assert.equal((await shownRig()).bodies.at(-1).mass, 0.25);
  await studio.drop([
    "rig.xacro",
    xacro('<xacro:arg name="title" default="a"/><xacro:include filename="parts.xacro"/>'),
  ]);
  assert.match(await studio.message(), /needs “parts\.xacro”.*whole folder/);
});

test("a folder of SDF models, and a world with two rigs, ask which is meant", async () => {
  await studio.drop(["room.png", blackPng(800, 600)]);
  await studio.dropPaths(path.join(SAMPLES, "gazebo"));
  await studio.answer("model.sdf gazebo/models/furuta/");
  assert.equal((await shownRig()).name, "furuta");

  const text = fs.readFileSync(path.join(SAMPLES, "gazebo/models/furuta/model.sdf"), "utf8");
  const world = text.replace(/<model [^]*<\/model>/, (model) => {
    const named = (name) => model.replace(/name="[^"]*"/, `name="${name}"`);
    return `<world name="lab">${named("left")}${named("right")}</world>`;
  });
  await studio.drop(["lab.world", world]);
  await studio.answer("right");
  assert.equal((await shownRig()).name, "right");
});
