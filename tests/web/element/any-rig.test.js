import assert from "node:assert/strict";
import { after, test } from "node:test";
import { loadEngine } from "furiko/engine";
import { LARGEST_FILE, fetchRigFile } from "../../../web/element/rig-fetch.js";
import { modelOf } from "../../../web/element/any-rig/index.js";
import { readAttributes } from "../../../web/element/attributes.js";
import { ARM, Hand, distance } from "../../../web/element/hand.js";
import { captionFor } from "../../../web/element/narrator.js";
import { createView } from "../../../web/scene/view.js";
import { startServer } from "../../support/server.js";
import { ballAndBeam, cart, rigOf, rod } from "../engine/rigs.js";
import { forAnyRig } from "../scene/any-rig.js";

const engine = await loadEngine();
const server = await startServer();
after(() => server.close());

function handOn(simulation, model = modelOf(simulation), state = simulation.state, position) {
  const shot = { ...readAttributes(() => null).shot, photo: null, fov: 35, position };
  const { camera } = createView(shot, model, { width: 360, height: 240 });
  return new Hand(simulation, model, camera, state);
}
const start = async (rig, options) =>
  engine.createSimulation({ rig: await engine.loadRig(rig), ...options });

test("on any rig, the engine accepts each gesture of the pointer and the keys", () =>
  forAnyRig((model, simulation, state) => {
    const hand = handOn(simulation, model, state);
    for (const pixel of [
      { x: 180, y: 120 },
      { x: -2000, y: 900 },
    ]) {
      const gestures = hand.parts.flatMap((link) => [
        ...(link < 0 ? [] : [hand.grab({ link, at: 0.7 })(pixel), hand.crank(link)(0.1)]),
        ...(link === ARM ? [] : ["nudge", "knock"].map((size) => hand.poke(link, pixel, size))),
      ]);
      const found = hand.partAt(pixel);
      if (found?.link >= 0) gestures.push(hand.grab(found)(pixel));
      for (const gesture of [...gestures, hand.push(-1), hand.drive({ x: 0, y: 0 })(pixel)]) {
        simulation.apply(gesture);
      }
    }
    assert.ok(simulation.gestures.length >= 4);
  }));

test("on a phone, a cart or an arm can be taken, and follows the pointer as far as its stops", async () => {
  for (const rig of ["cart-pole", "triple-cart-pole", "furuta"]) {
    const simulation = await start(rig);
    const hand = handOn(simulation);
    const spot = hand.partAt(hand.pixelOf({ link: ARM, at: rig === "furuta" ? 0.6 : 0 }));
    assert.equal(spot.link, ARM, rig);
    assert.equal(hand.partAt(hand.pixelOf({ link: 1, at: 0.8 })).link, 1, rig);

    const goal = handOn(simulation, hand.model, simulation.state.with(0, 0.3)).pixelOf(spot);
    const lead = hand.grab(spot);
    simulation.apply(lead(goal));
    simulation.advance(1500);
    assert.ok(distance(handOn(simulation, hand.model).pixelOf(spot), goal) < 2, rig);
    const { position, angle = position } = lead({ x: 5000, y: goal.y });
    assert.ok(Math.abs(angle) <= simulation.rig.joints[0].range[1] + 1e-4);
  }
});

test("the right arrow takes a cart to the right, from either side and whichever way its axis points", async () => {
  for (const [way, side] of [
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
  ]) {
    const file = rigOf([cart({ axis: [way, 0, 0] }), rod("pole", "cart", 0, 0.4, 0.1)], {
      cart: 10,
    });
    for (const gestureOf of [(hand) => hand.crank(ARM)(0.3), (hand) => hand.push(0.5)]) {
      const simulation = await start(file, { controller: "manual" });
      const look = () => handOn(simulation, undefined, undefined, [0.3, 3 * side, 1]);
      const before = look().pixelOf({ link: ARM, at: 0 }).x;
      simulation.apply(gestureOf(look()));
      simulation.advance(100);
      assert.ok(look().pixelOf({ link: ARM, at: 0 }).x > before + 2);
    }
  }
});

test("a rig is described in both languages, by its own names", async () => {
  const file = rigOf([cart(), rod("pole", "cart", 0, 0.4, 0.1)], { cart: 10 }, { name: "furuta" });
  const { en, ja } = modelOf(await start(file)).words;
  assert.equal(en.about, "furuta: a mechanism with one rod, driven at cart.");
  assert.deepEqual([en.part(ARM), ja.part(ARM), en.part(1)], ["Cart", "台車", "Rod 1"]);
  assert.equal((await start(file)).rig.about, undefined);
  assert.match((await start("furuta")).rig.about.ja, /^回転アーム/);
});

test("before the first step, the caption tells a standing rig from a hanging one", async () => {
  const words = { modes: { swinging: "swings", balancing: "stands" } };
  for (const rig of ["twin-rotary", "furuta"]) {
    const hanging = await start(rig);
    const standing = await start(rig, { state: hanging.linearise().state });
    assert.equal(captionFor(hanging, words), "swings");
    assert.equal(captionFor(standing, words), "stands");
  }
});

function served(body) {
  server.routes["rig.json"] = body;
  return fetchRigFile(`${server.url}rig.json`);
}

test("a rig file reads the same however an editor saved it", async () => {
  const file = { version: 1, name: "振り子 é" };
  const text = JSON.stringify(file, null, 2).replaceAll("\n", "\r\n");
  for (const mark of ["", "\ufeff"]) {
    const wide = () => Buffer.from(mark + text, "utf16le");
    for (const bytes of [Buffer.from(mark + text), wide(), wide().swap16()]) {
      assert.deepEqual(await served(bytes), file);
    }
  }
});

test("whatever comes in a rig file's place is named", async () => {
  const endless = (_, response) => {
    const more = () => response.destroyed || response.write(Buffer.alloc(1e6, " "), more);
    more();
  };
  const cutOff = (_, response) => response.write("{", () => response.destroy());
  for (const [body, message] of [
    [(_, response) => response.writeHead(404).end("<html>"), /404, not found/],
    [(_, response) => response.writeHead(403).end(), /answered 403/],
    [(_, response) => response.writeHead(204).end(), /empty/],
    [cutOff, /could not be fetched/],
    ["\n<!doctype html><title>Sign in</title>", /web page/],
    ['<?xml version="1.0"?><robot name="a"/>', /URDF, SDF or MJCF/],
    ['<sdf version="1.9"/>', /URDF, SDF or MJCF/],
    ["PK\x03\x04", /zip/],
    ['{"version": 1, "bod', /damaged/],
    ["null", /JSON object/],
    ["[]", /JSON object/],
    [Buffer.alloc(LARGEST_FILE + 1, " "), /over 8 MB/],
    [endless, /over 8 MB/],
  ]) {
    await assert.rejects(served(body), message);
  }
  server.routes["silent.json"] = (_, response) => response.write("{");
  await assert.rejects(fetchRigFile(`${server.url}silent.json`, 50), /sent nothing for 0.05 s/);
});

test("the caption gives the effort's unit, unless the motors' units differ", () => {
  const words = { modes: {}, lastSwingUp: (_, effort) => effort };
  const captionWith = (...units) => {
    const rig = { inputs: units.map((unit) => ({ unit })) };
    return captionFor({ mode: "up", lastSwingUp: { seconds: 1, effort: 20 }, rig }, words);
  };
  assert.equal(captionWith("V"), "up · 20\u00a0V²·s");
  assert.equal(captionWith("N·m", "N·m"), "up · 20\u00a0(N·m)²·s");
  assert.equal(captionWith("m/s²", "V"), "up · 20");
});

test("a tap on a rail names the place under it, and the right arrow one to the right, from either side", async () => {
  const reversed = rigOf(
    [cart({ axis: [-1, 0, 0], range: [-0.1, 0.9] }), rod("pole", "cart", 0, 0.4, 0.1)],
    { cart: 9 },
  );
  for (const rig of ["cart-pole", "crane", reversed, ballAndBeam({ aside: 0.4 })]) {
    const simulation = await start(rig);
    const model = modelOf(simulation);
    const { body, travel } = model.rail;
    for (const position of [
      [1, -3, 1.6],
      [-1, 3, 0.9],
    ]) {
      const hand = handOn(simulation, model, simulation.state, position);
      const pixelAt = (place) =>
        handOn(simulation, model, hand.state.with(body - 1, place), position).pixelOf({
          link: -body,
        });
      for (const place of travel.map((end) => (end + hand.state[body - 1]) / 2)) {
        assert.ok(Math.abs(model.tap(hand, pixelAt(place)).spot[0] - place) < 1e-3);
      }
      const { x, y } = pixelAt(travel[0]);
      const aside = model.tap(hand, { x, y: y + 60 });
      assert.equal(aside?.type, rig === "crane" ? "goTo" : undefined);
      const { spot } = model.key(hand, { key: "ArrowRight", shiftKey: true }, ARM);
      assert.ok(pixelAt(spot[0]).x > pixelAt(hand.state[body - 1]).x + 3);
    }
    simulation.dispose();
  }
});

test("without a controller, no tap sends a cart anywhere", async () => {
  for (const controller of ["none", "manual"]) {
    assert.equal(modelOf(await start("crane", { controller })).tap, undefined);
  }
});
