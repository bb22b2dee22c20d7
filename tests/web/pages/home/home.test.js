import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { messages } from "../../../../web/pages/home/messages.js";
import { mirrored } from "../../../../web/pages/home/mirror.js";
import { ROOM } from "../../../../web/pages/home/stage-attributes.js";

const read = (file) => fs.readFileSync(new URL(`../../../../${file}`, import.meta.url));
const html = read("index.html").toString();

test("the page's camera is the one that rendered its backdrop, which is under 200 KB", () => {
  const scene = read("scripts/backdrop/lab.pov").toString().replaceAll(",", "");
  const [, position, target, fov] = /^Camera\(<(.+?)> <(.+?)> (.+)\)/m.exec(scene);
  assert.deepEqual(
    [ROOM.position.join(" "), ROOM.target.join(" "), ROOM.fov],
    [position, target, fov],
  );
  assert.ok(read("assets/lab.webp").length < 200_000);
});

test("every message is in both languages, with the same blanks", () => {
  const blanks = (table) =>
    Object.entries(table).map(([key, text]) => [key, text.match(/\{\w+\}/g)?.sort()]);
  assert.deepEqual(blanks(messages.ja), blanks(messages.en));
});

test("the page says without scripts what its English messages say", () => {
  for (const key of ["title", "headline", "photoAlt", "rendered"]) {
    assert.ok(html.includes(messages.en[key]), key);
  }
});

test("a mirrored pull meets the same point of a rig whose arm is turned", async () => {
  const simulation = (await loadEngine()).createSimulation({ controller: "none" });
  const angle = fc.double({ min: -20, max: 20, noNaN: true });
  const holds = (rod, arm, turn, link) => {
    const tip = (armAngle) => simulation.pointOn(link, 1, [rod, rod, armAngle, 0, 0, 0]);
    const { target } = mirrored({ type: "pull", link, at: 1, target: tip(arm) }, turn);
    tip(arm + turn).forEach((value, axis) => assert.ok(Math.abs(value - target[axis]) < 1e-9));
  };
  fc.assert(fc.property(angle, angle, angle, fc.constantFrom(1, 2), holds), { seed: 1 });
  assert.equal(mirrored({ type: "steer", angle: 1 }, 6).angle, 7);
  simulation.dispose();
});
