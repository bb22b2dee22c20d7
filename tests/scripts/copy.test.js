import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import test, { after } from "node:test";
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
  assert.ok(written.includes("index.html") && !written.includes("types/index.d.ts"));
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

test("a record in format version 1 is still read", () => {
  const site = folderOf({
    "furiko.js": "old",
    "furiko-copy.json":
      '{"version":1,"files":{"furiko.js":"cba06b5736faf67e54b07b561eae94395e774c517a7d910a54369e1263ccfbd4"}}',
  });
  copyFiles(release("new"), site);
  assert.equal(read(site, "furiko.js"), "new");
});
