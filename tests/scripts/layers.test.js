import assert from "node:assert/strict";
import test from "node:test";
import { ESLint } from "eslint";
import { ROOT } from "../../scripts/build/paths.js";

const eslint = new ESLint({ cwd: ROOT, ruleFilter: ({ ruleId }) => ruleId === "furiko/layers" });
const offences = async (filePath, code) =>
  (await eslint.lintText(code, { filePath }))[0].errorCount;

test("a page may not reach inside, by any form of import", async () => {
  for (const code of [
    'import "../../camera/vector.js";',
    'import "../../camera/index.js";',
    'import "./../home/../../engine/checks.js";',
    'export * from "../../element/clock.js";',
    'export { x } from "../../export/csv.js";',
    'await import("../../scene/view.js");',
    "await import(`../../engine/${name}.js`);",
    '/** @import { Size } from "../../camera/projection.js" */',
    '/** @type {import("../../camera/projection.js").Size} */',
    'import "#wasm/core";',
    'import "three";',
  ]) {
    assert.equal(await offences("web/pages/home/new.js", code), 1, code);
  }
  const sound =
    'import "furiko"; import "furiko/camera"; import "../common/make.js"; import "uplot";';
  assert.equal(await offences("web/pages/home/new.js", sound), 0);
});

test("imports run one way, and a new folder needs a layer", async () => {
  for (const [file, specifier] of [
    ["web/engine/new.js", "../camera/vector.js"],
    ["web/engine/new.js", "furiko"],
    ["web/camera/new.js", "../scene/view.js"],
    ["web/scene/gl/new.js", "../../element/clock.js"],
    ["web/element/new.js", "../engine/checks.js"],
    ["web/element/new.js", "../pages/common/make.js"],
    ["web/element/new.js", "furiko/import"],
    ["web/pages/common/new.js", "../home/dom.js"],
    ["web/other/new.js", "furiko"],
  ]) {
    assert.equal(await offences(file, `import "${specifier}";`), 1, `${file}: ${specifier}`);
  }
});
