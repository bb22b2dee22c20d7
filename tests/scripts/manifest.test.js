import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { FurikoScene } from "furiko";
import { DIST, ROOT } from "../../scripts/build/paths.js";

const manifest = JSON.parse(fs.readFileSync(`${DIST}/custom-elements.json`, "utf8"));
const [element] = manifest.modules[0].declarations;
const namesOf = (entries) => new Set(entries.map(({ name }) => name));
const matchesIn = (file, pattern) => new Set(fs.readFileSync(file, "utf8").match(pattern));

test("the manifest, and so the reference page, lists exactly what the element has", () => {
  assert.deepEqual(namesOf(element.attributes), new Set(FurikoScene.observedAttributes));
  const members = Object.getOwnPropertyNames(FurikoScene.prototype).filter(
    (name) => name !== "constructor" && !name.endsWith("Callback"),
  );
  assert.deepEqual(namesOf(element.members), new Set(members));
  assert.deepEqual(namesOf(element.cssProperties), matchesIn(`${DIST}/furiko.js`, /--furiko-\w+/g));
});

test("the declarations type every event of the manifest", () => {
  const typed = matchesIn(`${ROOT}/types/index.d.ts`, /\w+(?=: CustomEvent)/g);
  assert.deepEqual(typed, namesOf(element.events));
});

test("every entry is described", () => {
  const { attributes, members, events, cssProperties } = element;
  for (const { name, description } of [...attributes, ...members, ...events, ...cssProperties]) {
    assert.ok(description, name);
  }
});
