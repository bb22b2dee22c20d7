import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import test, { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { DIST } from "../../scripts/build/paths.js";
import { RECORD_FILE, copyFiles } from "../../scripts/cli/copy.js";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "furiko-copy-"));
after(() => fs.rmSync(scratch, { recursive: true }));

function folderOf(files) {
  const folder = fs.mkdtempSync(path.join(scratch, "folder-"));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  return folder;
}
const release = (script) =>
  folderOf({
    "files.json": JSON.stringify({ element: ["furiko.js"], embed: ["pages/embed.js"] }),
    "furiko.js": script,
    "pages/embed.js": "embed",
    "assets/lab.webp": "photo",
    "index.html": "demo",
    "types/index.d.ts": "types",
    "import.js": "importer",
  });
const read = (folder, name) => fs.readFileSync(path.join(folder, name), "utf8");
const list = (folder) => fs.readdirSync(folder, { recursive: true }).sort();

test("it writes beside a site's own files, and updates only what it wrote", () => {
  const site = folderOf({ "index.html": "mine" });
  copyFiles(release("old"), site);
  copyFiles(release("new"), site);
  assert.equal(read(site, "furiko.js"), "new");
  assert.equal(read(site, "index.html"), "mine");
});

test("the pages are written only when asked for", () => {
  const site = path.join(scratch, "new", "folder");
  assert.ok(!copyFiles(release("one"), site).includes("index.html"));
  const written = copyFiles(release("one"), site, { withPages: true });
  assert.ok(written.includes("index.html"));
  assert.ok(!written.includes("types/index.d.ts") && !written.includes("import.js"));
});

test("anything in the way is named, and then nothing at all is written", () => {
  const edited = folderOf({});
  copyFiles(release("old"), edited);
  fs.writeFileSync(path.join(edited, "pages/embed.js"), "edited");
  const linked = folderOf({});
  fs.symlinkSync(path.join(linked, "elsewhere"), path.join(linked, "furiko.js"));

  for (const [site, cause] of [
    [folderOf({ "furiko.js": "mine" }), /furiko\.js/],
    [folderOf({ "furiko.js/notes": "mine" }), /furiko\.js/],
    [folderOf({ pages: "mine" }), /pages\n/],
    [edited, /embed\.js/],
    [linked, /furiko\.js/],
    [folderOf({ [RECORD_FILE]: "{" }), /damaged/],
    [folderOf({ [RECORD_FILE]: '{"version":2}' }), /version 2, from a newer Furiko/],
  ]) {
    const before = list(site);
    assert.throws(() => copyFiles(release("new"), site), cause);
    assert.deepEqual(list(site), before);
  }
  assert.equal(read(edited, "furiko.js"), "old");
});

test("a site copied in format version 1 is updated, also after Git gave it CRLF", () => {
  const record = read(fileURLToPath(new URL("fixtures", import.meta.url)), "furiko-copy-v1.json");
  for (const ending of ["\n", "\r\n"]) {
    const site = folderOf({
      "furiko.js": `an${ending}old one${ending}`,
      [RECORD_FILE]: record.replaceAll("\n", ending),
    });
    copyFiles(release("new"), site);
    assert.equal(read(site, "furiko.js"), "new");
  }
});

test("wherever the disk fills up, the site stays as it was and a retry works", (t) => {
  const [site, update] = [folderOf({}), release("new")];
  const count = copyFiles(release("old"), site).length + 1;
  const contents = () => list(site).map((name) => (name.includes(".") ? read(site, name) : name));
  const before = contents();
  const { writeFileSync } = fs;
  for (let room = 0; room < count; room += 1) {
    let calls = 0;
    const { mock } = t.mock.method(fs, "writeFileSync", (file, bytes) => {
      if (calls++ < room) return writeFileSync(file, bytes);
      writeFileSync(file, bytes.slice(0, 2));
      throw Object.assign(new Error("no space"), { code: "ENOSPC" });
    });
    assert.throws(() => copyFiles(update, site), /the disk is full. No file was changed/);
    mock.restore();
    assert.deepEqual(contents(), before);
  }
  copyFiles(update, site);
  assert.equal(read(site, "furiko.js"), "new");
});

test("files that were cut short do not block a copy", () => {
  const site = folderOf({ "furiko.js": "the wh", "pages/embed.js": "", [RECORD_FILE]: "" });
  copyFiles(release("the whole script"), site);
  assert.equal(read(site, "furiko.js"), "the whole script");
  const hidden = folderOf({ "index.html": "" });
  assert.throws(() => copyFiles(release("new"), hidden, { withPages: true }), /index\.html/);
});

test("a copy holds every script that its pages, worker and rigs import, and MuJoCo for the studio", () => {
  for (const withPages of [false, true]) {
    const site = folderOf({});
    const written = copyFiles(DIST, site, { withPages });
    const scripts = written.filter((name) => name.endsWith(".js"));
    const imported = scripts.flatMap((name) =>
      Array.from(
        read(site, name).matchAll(/(?:from|import)\(?"(\.\.?\/[\w./-]+\.js)"/g),
        ([, file]) => path.posix.join(path.posix.dirname(name), file),
      ),
    );
    assert.ok(imported.includes("trees.js"));
    assert.deepEqual(
      imported.filter((name) => !written.includes(name)),
      [],
    );
    assert.equal(written.includes("mujoco/mujoco.wasm"), withPages);
  }
});

test("the built text has LF alone, and its engine still runs with CRLF", async () => {
  const site = folderOf({ "package.json": '{ "type": "module" }' });
  const texts = copyFiles(DIST, site, { withPages: true }).filter((name) =>
    /\.(js|json|css|html|svg|txt)$/.test(name),
  );
  for (const name of texts) {
    assert.ok(!read(site, name).includes("\r"), name);
    fs.writeFileSync(path.join(site, name), read(site, name).replaceAll("\n", "\r\n"));
  }
  const { loadEngine } = await import(pathToFileURL(path.join(site, "engine.js")));
  const simulation = (await loadEngine()).createSimulation();
  simulation.advance(500);
  assert.equal(simulation.time, 1);
});
