import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { readAttributes } from "../../../web/element/attributes.js";
import { ARM, Hand, distance } from "../../../web/element/hand.js";
import { MODELS } from "../scene/built-in.js";
import { createView } from "../../../web/scene/view.js";
import { between } from "../tools/camera/fixtures.js";

const engine = await loadEngine();
const anyEye = fc.tuple(between(-9, 9), between(-9, 9), between(0, 4));
const anyPixel = fc.record({ x: between(-3000, 3000), y: between(-3000, 3000) });

/** Runs `check` on every rig in any pose, seen from anywhere that `eyes` gives. */
function forAnyHand(eyes, check) {
  const inputs = [
    fc.constantFrom(...Object.keys(MODELS)),
    eyes,
    between(-1, 1),
    between(0.2, 1),
    anyPixel,
  ];
  const property = fc.property(...inputs, (rig, position, a, b, pixel) => {
    const positions = engine.rigs[rig].positions.map(
      ({ unit }, i) => (i % 2 ? b : a) * (unit === "rad" ? 6 : 1),
    );
    const state = [...positions, ...positions.map(() => 0)];
    const simulation = engine.createSimulation({ rig, controller: "none", state, timeStep: 1e-5 });
    const model = MODELS[rig](simulation);
    const shot = { ...readAttributes(() => null).shot, photo: null, fov: 35, position };
    const { camera } = createView(shot, model, { width: 800, height: 600 });
    check(new Hand(simulation, model, camera, state), pixel);
    simulation.dispose();
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
}

test("wherever the camera and the pointer are, the engine accepts each gesture", () => {
  forAnyHand(anyEye, (hand, pixel) => {
    const rod = hand.nearestRod(pixel);
    const spots = [
      { link: rod.link, at: 0.7 },
      ...(hand.model.arm ? [{ link: ARM, at: -0.5 }] : []),
    ];
    const gestures = spots.flatMap((spot) => [hand.grab(spot)(pixel), hand.crank(spot.link)(0.1)]);
    for (const gesture of [...gestures, hand.poke(rod.link, pixel, "knock")]) {
      assert.doesNotThrow(() => hand.simulation.apply(gesture));
    }
  });
});

test("every rod is a target 44 px wide", () => {
  forAnyHand(fc.constant(undefined), (hand, { x: angle }) => {
    hand.model.links.forEach((_, index) => {
      const { x, y } = hand.pixelOf({ link: index + 1, at: 0.8 });
      const spot = hand.partAt({ x: x + 21.9 * Math.cos(angle), y: y + 21.9 * Math.sin(angle) });
      assert.ok(spot.link >= 1);
    });
  });
});

test("a poke moves a tip the way that it was pushed, where the tip can go that way", () => {
  forAnyHand(fc.constant(undefined), (hand, push) => {
    const { simulation, model, camera } = hand;
    const tip = { link: 1, at: 1 };
    simulation.apply(hand.poke(1, push, "knock"));
    simulation.advance(1);
    const [from, to] = [hand, new Hand(simulation, model, camera, simulation.state)].map((h) =>
      h.pixelOf(tip),
    );
    const cosine =
      ((to.x - from.x) * push.x + (to.y - from.y) * push.y) /
      distance(from, to) /
      Math.hypot(push.x, push.y);
    // A push nearly square to the swing goes away from the visitor instead.
    assert.ok(cosine > -0.3, `${cosine}`);
  });
});
