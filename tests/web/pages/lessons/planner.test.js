import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { CATALOGUE } from "furiko/engine";
import { usualSettings } from "../../../../web/pages/lessons/fields.js";
import { readLink, writeLink } from "../../../../web/pages/lessons/link.js";
import {
  draftPlaceOf,
  readDraft,
  writeDraft,
} from "../../../../web/pages/lessons/planner/drafts.js";
import { hasWon, verdict } from "../../../../web/pages/lessons/planner/sentences.js";
import {
  FIELDS,
  OWN_CONDITIONS,
  edited,
  setUp,
} from "../../../../web/pages/lessons/planner/settings.js";

const FROZEN = JSON.parse(
  fs.readFileSync(new URL("planner-link-v1.json", import.meta.url), "utf8"),
);
const linkOf = (settings) => writeLink("planner", FIELDS, { settings });

test("a link of version 1 opens with its code, its challenge and its conditions", async () => {
  for (const link of [FROZEN.link, `${FROZEN.link.replaceAll("&", "&amp;")}).`]) {
    assert.deepEqual(readLink(link, "planner", FIELDS).settings, FROZEN.settings);
  }
  const { course, isAltered } = await setUp(FROZEN.settings, FROZEN.settings);
  const { name, delay, seed } = course.challenge;
  assert.deepEqual([name, delay, seed, isAltered], ["Week 5: a weak motor", 0.004, 7, false]);
});

test("any code survives a link, and a link that lost a character of it is refused", () => {
  const property = fc.property(
    fc.string({ unit: "grapheme", minLength: 1 }),
    fc.nat(),
    (text, place) => {
      const code = `// ${text}`;
      const { hash } = new URL(linkOf({ ...usualSettings(FIELDS), code }), "https://example.org/");
      assert.equal(readLink(hash, "planner", FIELDS).settings.code, code);
      const [from, to] = [hash.indexOf("code=") + 8, hash.indexOf("&v=") - 1];
      const at = from + (place % (to - from));
      assert.throws(
        () => readLink(hash.slice(0, at) + hash.slice(at + 1), "planner", FIELDS),
        /linkSetting/,
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 50 });
  assert.throws(
    () => readLink(linkOf({ code: " ".repeat(1e6) }), "planner", FIELDS),
    /linkSetting/,
  );
});

test("the rigs whose starters are tested are offered, and another challenge brings its own conditions", async () => {
  // A crane has nothing to stand up, and the starters are not tested on four rods.
  const unsuited = ["crane", "quadruple-cart-pole"];
  const driven = CATALOGUE.filter(({ name, hasMotor }) => hasMotor && !unsuited.includes(name));
  assert.deepEqual(
    FIELDS[0].choices.toSorted(),
    [...driven.map(({ name }) => name), "file"].sort(),
  );

  const noisy = await setUp({ rig: "cart-pole", challenge: "centre", noise: 0.01 });
  const late = await setUp(edited(noisy.settings, { challenge: "swing-up-delay" }));
  assert.deepEqual([noisy.isAltered, late.isAltered, late.settings.noise], [true, false, 0]);
  assert.ok(late.settings.delay > 0);
  assert.equal(
    (await setUp(edited(noisy.settings, { rig: "acrobot" }))).settings.challenge,
    "hold",
  );
});

test("each condition of a link is its challenge's own, and of no other", async () => {
  const changes = { delay: 0.01, encoderCounts: 4096, noise: 0.001, motorShare: 0.5 };
  for (const [name, value] of Object.entries(changes)) {
    const link = { rig: "cart-pole", challenge: "pokes", [name]: value };
    const { settings: assigned, isAltered } = await setUp(link, link);
    assert.equal(isAltered, false, name);
    const after = async (...edits) => {
      let setup = { settings: assigned };
      for (const edit of edits)
        setup = await setUp(edited(setup.settings, edit, assigned), assigned);
      return [setup.course.challenge[name] === value, setup.isAltered];
    };
    assert.deepEqual(await after({ [name]: 2 * value }), [false, true]);
    assert.deepEqual(await after({ [name]: 2 * value }, OWN_CONDITIONS), [true, false]);
    assert.deepEqual(await after({ challenge: "hold" }), [false, false]);
    assert.deepEqual(await after({ challenge: "hold" }, { challenge: "pokes" }), [true, false]);
    assert.deepEqual(await after({ rig: "acrobot" }, { challenge: "hold" }, { rig: "cart-pole" }), [
      true,
      false,
    ]);
  }
});

test("a rig file's draft of version 1 opens, and no later edit overwrites it or a namesake's", (t) => {
  const stored = new Map([["furiko.controller.v1.file.arm", "// Old"]]);
  const localStorage = { getItem: (key) => stored.get(key), setItem: stored.set.bind(stored) };
  globalThis.window = { localStorage };
  t.after(() => delete globalThis.window);
  const [light, heavy] = [1, 2].map((mass) => draftPlaceOf({ name: "arm", bodies: [{ mass }] }));
  assert.equal(readDraft(light), "// Old");
  writeDraft(light, "// New");
  assert.deepEqual([readDraft(light), readDraft(heavy)], ["// New", "// Old"]);
  // As version 2 stores it.
  assert.equal(light.key, "furiko.controller.v2.file.arm.596531a9");
});

test("costs that look the same are a tie, and only a lower one wins", () => {
  const passed = (cost) => ({ result: "passed", cost });
  for (const cost of [1e-6, 0.2822, 950]) {
    for (const ratio of [1 - 1e-10, 1, 1 + 1e-10]) {
      assert.match(verdict(passed(ratio * cost), passed(cost)), /planner's own cost|同じ/);
      assert.equal(hasWon(passed(ratio * cost), passed(cost)), false);
    }
    assert.equal(hasWon(passed(0.999 * cost), passed(cost)), true);
    assert.equal(hasWon(passed(cost), { result: "fell" }), true);
    assert.equal(hasWon(passed(cost), undefined), false);
    assert.equal(hasWon({ result: "fell" }, { result: "fell" }), false);
  }
});
