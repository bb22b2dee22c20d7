import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../../support/server.js";
import { pngWithExif } from "../../web/tools/camera/fixtures.js";
import {
  UPRIGHT,
  fired,
  isRed,
  nextFrames,
  picture,
  pixelOn,
  screen,
  useHomepage,
} from "./homepage.js";

const site = useHomepage();
const CAMERA = `paused ${UPRIGHT} camera-position="0 -3 1" camera-target="0 0 1"`;
const ownMessages = (page) => page.problems.filter((text) => text.startsWith("<furiko-scene>"));
const showsRig = async (page) => (await screen(page)).count(isRed) > 20;

/** The vertical field of view, from where a point 1 m above the axis shows in the 300 px box. */
const fovOf = (page) =>
  page.evaluate(() => (360 / Math.PI) * Math.atan(50 / (150 - window.scene.project([0, 0, 2]).y)));

test("each bad attribute gives one event and one message, and the scene goes on", async () => {
  site.routes["text.png"] = "This is not a picture.";
  const page = await site.open(`<furiko-scene paused fov="wide" rig="unicycle" state="1 2" seed="5"
    photo="text.png" logo="text.png"></furiko-scene>`);
  await page.evaluate(() => window.scene.setAttribute("look", "solid"));
  assert.ok(await showsRig(page));
  const messages = (await fired(page, "error")).map(({ message }) => message);
  assert.deepEqual(
    messages.map((text) => text.match(/\w+/)[0]),
    ["rig", "state", "fov", "photo", "logo"],
  );
  assert.deepEqual(
    page.problems,
    messages.map((text) => `<furiko-scene>: ${text}`),
  );
  assert.equal(await page.evaluate(() => window.scene.simulation.options.seed), 5);
});

test("a tag pasted from a word processor runs as the clean one does", async () => {
  const page = await site.open(`<furiko-scene PAUSED Rig=“Double–Pendulum” fov=“48,5°”
    camera-position=“0 –3 1” camera-target="0,0; 0,0; 100 cm" parameters=“Length1: 40 cm”></furiko-scene>`);
  const { rig, parameters } = await page.evaluate(() => window.scene.simulation.options);
  assert.deepEqual([rig, parameters, page.problems], ["double-pendulum", { length1: 0.4 }, []]);
  assert.ok(Math.abs((await fovOf(page)) - 48.5) < 0.01);
});

test("a bad live change keeps the run, and a photo can be mended", async () => {
  const page = await site.open(`<furiko-scene paused photo="missing.jpg" fov="40"></furiko-scene>`);
  const steps = await page.evaluate(async ({ scene } = window) => {
    scene.step(7);
    scene.setAttribute("integrator", "rk5");
    scene.setAttribute("photo", "room.png");
    await scene.ready;
    return scene.simulation.steps;
  });
  assert.equal(steps, 7);
  assert.deepEqual((await screen(page)).at({ x: 5, y: 5 }), [170, 170, 170]);
  assert.equal(ownMessages(page).length, 2);
});

test("a slow photo that is replaced never overwrites its successor", async () => {
  let answer;
  const asked = new Promise((resolve) => {
    site.routes["slow.png"] = (request, response) =>
      resolve((answer = () => response.end(picture(4, 3, () => [0, 0, 0]))));
  });
  const page = await site.open(`<furiko-scene paused fov="40"></furiko-scene>`);
  await page.evaluate(() => window.scene.setAttribute("photo", "slow.png"));
  await asked;
  await page.evaluate(() => (window.scene.setAttribute("photo", "room.png"), window.scene.ready));
  answer();
  await page.waitForFunction(
    () => performance.getEntriesByName(new URL("slow.png", location).href).length,
  );
  assert.deepEqual((await screen(page)).at({ x: 5, y: 5 }), [170, 170, 170]);
});

test("a photo that never comes does not keep the scene blank", async (t) => {
  const held = [];
  site.routes["stalled.png"] = (request, response) => held.push(response);
  t.after(() => held.forEach((response) => response.end()));
  const page = await site.open("", {
    prepare: (page) =>
      page.evaluateOnNewDocument(({ setTimeout } = window) => {
        window.setTimeout = (callback, delay) => setTimeout(callback, delay / 100);
      }),
  });
  await page.evaluate(
    () => (document.body.innerHTML = `<furiko-scene paused photo="stalled.png"></furiko-scene>`),
  );
  await page.evaluate(() => window.scene.ready);
  assert.ok(await showsRig(page));
});

test("the field of view comes from EXIF, whose reader loads only then", async () => {
  site.routes["exif.png"] = pngWithExif({ FocalLengthIn35mmFilm: 26 }, picture(400, 300));
  site.requests.length = 0;
  const page = await site.open(`<furiko-scene ${CAMERA} photo="exif.png" fov="40"></furiko-scene>`);
  assert.ok(Math.abs((await fovOf(page)) - 40) < 1e-6);
  assert.ok(!site.requests.some((path) => path.includes("camera")));
  await page.evaluate(() => (window.scene.removeAttribute("fov"), window.scene.ready));
  // 2 atan(43.267 · 3/5 / (2 · 26))
  assert.ok(Math.abs((await fovOf(page)) - 53.06) < 0.05);
  assert.deepEqual(page.problems, []);
});

test("a photo from another origin without CORS shows, with the stated default and one warning", async (t) => {
  const other = await startServer({ routes: { "far.png": picture(400, 300, () => [0, 90, 0]) } });
  t.after(other.close);
  const page = await site.open(
    `<furiko-scene ${CAMERA} photo="${other.url}far.png"></furiko-scene>`,
    { policy: "" },
  );
  await page.evaluate(() => window.scene.setAttribute("light", "0 50"));
  assert.deepEqual((await screen(page)).at({ x: 5, y: 5 }), [0, 90, 0]);
  assert.ok(await showsRig(page));
  assert.ok(Math.abs((await fovOf(page)) - 50) < 1e-6);
  assert.equal(ownMessages(page).length, 1);
  assert.match(ownMessages(page)[0], /50° is used/);
  assert.deepEqual(await fired(page, "error"), []);
});

test("a run that blows up stops with its message, and can be reset", async () => {
  const page = await site.open(
    `<furiko-scene rig="double-pendulum" integrator="euler" time-step="0.1" speed="10"></furiko-scene>`,
  );
  await page.waitForFunction(() => window.fired("error").length);
  assert.match(await page.evaluate(() => window.part(".failure").innerText), /euler.*0\.1 s/s);
  await page.mouse.click(5, 5);
  await nextFrames(page, 3);
  assert.deepEqual(
    page.problems.map((text) => text.match(/energy|blew up/)?.[0]),
    ["energy", "blew up"],
  );

  await page.evaluate(() => (window.scene.paused = true));
  await page.click("furiko-scene >>> .reset");
  assert.equal(await page.evaluate(() => window.scene.simulation.steps), 0);
  assert.ok(await page.evaluate(() => window.part(".failure").hidden));
  assert.ok(await showsRig(page));
});

test("bad arguments throw by name and change nothing", async () => {
  const page = await site.open(`<furiko-scene paused></furiko-scene>`);
  const before = await pixelOn(page, 1, 1);
  const messages = await page.evaluate(({ scene } = window) =>
    [
      () => scene.step(-1),
      () => scene.project([1, 2]),
      () => scene.unproject({ x: NaN, y: 0 }),
      () => scene.apply({ type: "poke", link: 1, impulse: 1e6 }),
      () => scene.replay([{ type: "release" }]),
      () => scene.snapshot({ width: 1e5 }),
      () => scene.snapshot({ state: [1] }),
      () => document.createElement("furiko-scene").step(),
    ].map((call) => {
      try {
        return call();
      } catch ({ message }) {
        return message;
      }
    }),
  );
  [/^steps/, /point/, /^x, y/, /impulse/, /step/, /^width/, /^state/, /not ready/].forEach(
    (pattern, index) => assert.match(messages[index], pattern),
  );
  assert.deepEqual(await pixelOn(page, 1, 1), before);
});
