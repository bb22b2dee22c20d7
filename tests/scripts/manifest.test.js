import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { FurikoScene, parseAttribute } from "furiko";
import { OPTIONS, kebabCase } from "furiko/engine";
import { DIST, ROOT } from "../../scripts/build/paths.js";

const manifest = JSON.parse(fs.readFileSync(`${DIST}/custom-elements.json`, "utf8"));
const [element] = manifest.modules[0].declarations;
const namesOf = (entries) => new Set(entries.map(({ name }) => name));
const matchesIn = (file, pattern) => new Set(fs.readFileSync(file, "utf8").match(pattern));

test("the manifest lists exactly what the element has", () => {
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

test("an attribute's range, choices and default are those that the element reads by", () => {
  const entry = (name) => element.attributes.find((attribute) => attribute.name === name);
  assert.match(entry("time-step").description, /From 0\.000001 to 1 s/);
  assert.equal(entry("idle").type.text, '"repeat" | "hold"');
  assert.equal(entry("light").default, "-130 60");
  for (const { name, default: usual } of element.attributes) {
    if (usual) assert.equal([parseAttribute(name, usual)].flat().join(" "), usual);
  }
  const parameters = element.members.flatMap((member) => member.parameters ?? []);
  assert.ok(parameters.length > 0 && parameters.every(({ name }) => name));
});

test("the reference page names all that the manifest does", () => {
  const words = matchesIn(`${ROOT}/docs/element.md`, /(?<=`)[\w-]+(?=[`(])/g);
  const { attributes, members, events, cssProperties } = element;
  // The engine's options have their own page.
  const options = Object.keys(OPTIONS).map(kebabCase);
  for (const { name } of [...attributes, ...members, ...events, ...cssProperties]) {
    assert.ok(words.has(name) || options.includes(name), name);
  }
});
