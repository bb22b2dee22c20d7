import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { MESSAGES } from "../../../../web/pages/studio/messages/index.js";
import { REASONS } from "../../../../web/pages/studio/messages/reasons.js";

const WEB = new URL("../../../../web/", import.meta.url);
const source = ["pages/studio/", "tools/camera/"]
  .flatMap((folder) =>
    readdirSync(new URL(folder, WEB), { recursive: true }).map((name) => folder + name),
  )
  .filter((name) => /\.(js|html)$/.test(name))
  .map((name) => readFileSync(new URL(name, WEB), "utf8"))
  .join("\n");

test("English and Japanese have the same messages, with the same blanks", () => {
  const blanks = (messages) =>
    Object.entries(messages).map(([key, text]) => [key, text.match(/\{\w+\}/g)?.sort()]);
  assert.deepEqual(blanks(MESSAGES.ja), blanks(MESSAGES.en));
});

test("every message and error code that the source names exists", () => {
  const found = (pattern, prefix = "") =>
    [...source.matchAll(pattern)].map(([, key]) => prefix + key);
  const keys = [
    ...found(/(?:(?:translate|inform|button|hint)\(\s*|chooser\(studio, )"([^"]+)"/g),
    ...found(/new InputError\(\s*"([^"]+)"/g, "error."),
  ];
  assert.ok(keys.length > 120);
  assert.deepEqual(
    keys.filter((key) => !(key in MESSAGES.en)),
    [],
  );
});

test("all that the fit says has Japanese words, whose blanks are among its values", () => {
  const sentences = readFileSync(new URL("tools/fit/reasons.js", WEB), "utf8");
  const found = [...sentences.matchAll(/^ {2}"?([\w-]+)"?: \((.*?)\) =>/gm)];
  assert.ok(found.length > 20);
  for (const [, code, values] of found) {
    assert.ok(REASONS[code], code);
    for (const [, blank] of REASONS[code].matchAll(/\{(\w+)\}/g))
      assert.ok(values.includes(blank), `${code}: ${blank}`);
  }
});
