import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import test from "node:test";
import { ESLint, Linter } from "eslint";
import { ROOT } from "../../scripts/build/paths.js";
import { cycles } from "../../scripts/lint/cycles.js";

/** The messages for a.js, in a folder of these files. */
function messagesFor(t, files) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "furiko-cycles-"));
  t.after(() => fs.rmSync(cwd, { recursive: true }));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(cwd, name), text);
  const config = { plugins: { own: { rules: { cycles } } }, rules: { "own/cycles": "error" } };
  return new Linter({ cwd })
    .verify(files["a.js"], config, path.join(cwd, "a.js"))
    .map(({ message }) => message);
}

test("a cycle is refused with its chain, by any form of import", (t) => {
  for (const back of [
    'import "./a.js";',
    'export * from "./a.js";',
    'export { x } from "./a.js";',
    'export const later = () => import("./a.js");',
  ]) {
    const files = { "a.js": 'import "./b.js";', "b.js": 'import "./c.js";', "c.js": back };
    assert.match(messagesFor(t, files).join(), /a\.js → .*b\.js → .*c\.js → .*a\.js\.$/, back);
  }
});

test("a shared file, a type, and a cycle elsewhere are not this file's cycle", (t) => {
  const files = {
    "a.js": 'import "./b.js"; import "./c.js"; import "./missing.js";',
    "b.js": '/** @import { A } from "./a.js" */ import "./c.js";',
    "c.js": 'import "./b.js";',
  };
  assert.deepEqual(messagesFor(t, files), []);
});

test("the project's lint refuses a cycle through one of the package's entries", async () => {
  const eslint = new ESLint({ cwd: ROOT, ruleFilter: ({ ruleId }) => ruleId === "furiko/cycles" });
  const filePath = "web/engine/json.js";
  assert.equal((await eslint.lintText('import "furiko/text";', { filePath }))[0].errorCount, 1);
});
