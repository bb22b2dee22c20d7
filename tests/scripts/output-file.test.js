import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { markSheet } from "../../scripts/cli/mark-sheet.js";
import { MARK_SHEET, RIG_FILE, openOutput } from "../../scripts/cli/output-file.js";

const SHEET = markSheet([{ file: "a.js", unreadable: "Empty." }], { result: "fell" });
const RIG = '{ "version": 1, "bodies": [] }';

/** Gives the path of a name in a new folder. */
function folderFor(t) {
  t.mock.method(console, "error", () => {});
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "furiko-output-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return (name = "") => path.join(folder, name);
}

const textOf = (file) => fs.readFileSync(file, "utf8");

test("whatever a file held is still on disk after any sequence of edits and commands", async (t) => {
  const contents = fc.constantFrom(SHEET, `${SHEET}late.js,passed\n`, RIG, `${RIG}\n`, "code");
  const steps = fc.array(fc.tuple(fc.constantFrom(MARK_SHEET, RIG_FILE, "edit"), contents));
  const property = fc.asyncProperty(steps, async (list) => {
    const at = folderFor(t);
    const held = () => fs.readdirSync(at()).map((name) => textOf(at(name)));
    for (const [kind, text] of list) {
      const before = kind === "edit" ? [] : held();
      try {
        if (kind === "edit") fs.writeFileSync(at("out"), text);
        else await openOutput(at("out"), kind).write(text);
        assert.equal(textOf(at("out")), text);
      } catch (error) {
        assert.match(error.message, /is there already/);
        assert.deepEqual(held(), before);
      }
      for (const earlier of before) assert.ok(held().includes(earlier));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a sheet is known again however a spreadsheet saved it, and is kept to the byte", async (t) => {
  for (const saved of [
    `\ufeff${SHEET.replaceAll("\n", "\r\n")}`,
    `Week 5\n\n${SHEET.replaceAll(",", ";")}`,
    SHEET.replace(/[^,\n]+/g, '"$&"'),
    Buffer.from(`\ufeff${SHEET.replaceAll(",", "\t")}`, "utf16le"),
  ]) {
    const at = folderFor(t);
    fs.writeFileSync(at("marks.csv"), saved);
    await openOutput(at("marks.csv"), MARK_SHEET).write(SHEET);
    assert.deepEqual(fs.readFileSync(at("marks.csv.bak")), Buffer.from(saved));
  }
});

test("an edit made while the command works is kept too", async (t) => {
  const at = folderFor(t);
  const output = openOutput(at("marks.csv"), MARK_SHEET);
  fs.writeFileSync(at("marks.csv"), `${SHEET}late.js\n`);
  await output.write(SHEET);
  assert.equal(textOf(at("marks.csv.bak")), `${SHEET}late.js\n`);
});

test("a link stays a link, and the backup of a private file is private", async (t) => {
  const at = folderFor(t);
  fs.writeFileSync(at("real.csv"), `${SHEET}late.js\n`, { mode: 0o600 });
  fs.symlinkSync("real.csv", at("marks.csv"));
  await openOutput(at("marks.csv"), MARK_SHEET).write(SHEET);
  assert.equal(fs.readlinkSync(at("marks.csv")), "real.csv");
  assert.equal(textOf(at("real.csv")), SHEET);
  for (const name of ["real.csv", "marks.csv.bak"]) {
    assert.equal(fs.statSync(at(name)).mode & 0o777, 0o600);
  }
});

test("a place that cannot be written is refused before the work", (t) => {
  const at = folderFor(t);
  fs.writeFileSync(at("challenge.json"), '{ "version": 1, "rig": "furuta" }');
  fs.symlinkSync("nowhere", at("link.json"));
  for (const [name, message] of [
    [at(), /is a folder/],
    [at("new/"), /is a folder/],
    [at("challenge.json"), /is not a rig file/],
    [at("challenge.json/rig.json"), /is a file, not a folder/],
    [at("link.json"), /leads nowhere/],
    ["", /is empty/],
  ]) {
    assert.throws(() => openOutput(name, RIG_FILE), message);
  }
});
