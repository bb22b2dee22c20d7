import assert from "node:assert/strict";
import test from "node:test";
import { ESLint } from "eslint";
import { ROOT } from "../../scripts/build/paths.js";

const eslint = new ESLint({ cwd: ROOT, ruleFilter: ({ ruleId }) => ruleId === "furiko/layers" });
const offences = async (filePath, code) =>
  (await eslint.lintText(code, { filePath }))[0].errorCount;

test("a page may not reach inside, by any form of import", async () => {
  for (const code of [
    'import "../../engine/geometry.js";',
    'import "../../tools/camera/index.js";',
    'import "./../home/../../engine/checks.js";',
    'export * from "../../element/clock.js";',
    'export { x } from "../../tools/export/csv.js";',
    'await import("../../scene/view.js");',
    "await import(`../../engine/${name}.js`);",
    '/** @import { Size } from "../../scene/projection.js" */',
    '/** @type {import("../../scene/projection.js").Size} */',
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
    ["web/engine/new.js", "../tools/camera/exif.js"],
    ["web/engine/new.js", "furiko"],
    ["web/tools/camera/new.js", "../../scene/view.js"],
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
