// The pages' shared form fields, on a small page of their own under the strict policy.
import assert from "node:assert/strict";
import { after, before, beforeEach, test } from "node:test";
import { build } from "esbuild";
import { ROOT } from "../../../scripts/build/paths.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { choose, descriptionOf, fillIn, find, press, read } from "../../support/controls.js";
import { startServer } from "../../support/server.js";

const FORM = `
import { html } from "lit-html";
import * as fields from "./web/pages/common/fields.js";
import { setLanguage } from "./web/pages/common/i18n.js";
import { Store } from "./web/pages/common/store.js";
import { mount } from "./web/pages/common/view.js";

const store = new Store({ length: 0.3, hasRod: true, kind: "a", delay: 0 });
const options = ["a", "b"].map((value) => ({ value, label: value.toUpperCase() }));
const range = { unit: "m", min: 0.05, max: 3 };
const deaf = { name: "deaf", value: "a", onChange() {}, options };
mount(document.body, () => html\`
  \${store.state.hasRod ? fields.numberField({ ...store.field("length"), label: "Length", range }) : ""}
  \${fields.checkboxField({ ...store.field("hasRod"), label: "Rod" })}
  \${fields.selectField({ ...store.field("kind"), label: "Kind", options })}
  \${fields.selectField({ ...deaf, label: "Fixed" })}
  \${fields.segmentsField({ ...deaf, label: "Fixed too" })}
  \${fields.sliderField({ ...store.field("delay"), label: "Delay", stops: [0, 5, 20], format: String, onRelease: true })}
  <button ?disabled=\${fields.refusals().length > 0}>Publish</button>\`, store);
Object.assign(window, { store, setLanguage });
`;
const LENGTH = "Length (m)";

let browser, server, page;

before(async () => {
  const { outputFiles } = await build({
    stdin: { contents: FORM, resolveDir: ROOT },
    alias: { "furiko/engine": "./dist/engine.js" },
    absWorkingDir: ROOT,
    bundle: true,
    format: "esm",
    write: false,
  });
  const routes = {
    "form.html": `<!doctype html><script type="module" src="form.js"></script><body>`,
    "form.js": outputFiles[0].text,
  };
  const headers = { "content-security-policy": "default-src 'self'" };
  [browser, server] = await Promise.all([launchBrowser(), startServer({ routes, headers })]);
  page = await openPage(browser);
});
beforeEach(() => page.goto(`${server.url}form.html?lang=en`));
after(() => Promise.all([browser?.close(), server?.close()]));

const state = () => page.evaluate(() => window.store.state);
const update = (changes) => page.evaluate((changes) => window.store.update(changes), changes);
const isBlocked = () => read(page, "button", "Publish", "disabled");

test("refused text stays, changes nothing, and is known to the page in either language", async () => {
  await fillIn(page, LENGTH, "35");
  await update({ kind: "b" });
  assert.equal(await read(page, "textbox", LENGTH), "35");
  assert.match(await descriptionOf(page, LENGTH), /“35” is out of range/);
  assert.deepEqual([(await state()).length, await isBlocked()], [0.3, true]);
  await page.evaluate(() => window.setLanguage("ja"));
  assert.match(await descriptionOf(page, LENGTH), /範囲外/);
  assert.deepEqual(page.problems, []);
});

test("a refusal ends when the text is mended, the value changes or the field goes", async () => {
  const endings = [
    [() => fillIn(page, LENGTH, "30 cm"), "0.3"],
    [() => update({ length: 2 / 3 }), "0.66667"],
    [
      () => update({ hasRod: false }).then(() => update({ hasRod: true, length: 1.234567 })),
      "1.234567",
    ],
  ];
  for (const [end, shown] of endings) {
    await fillIn(page, LENGTH, "long");
    assert.equal(await isBlocked(), true);
    await end();
    assert.deepEqual([await read(page, "textbox", LENGTH), await isBlocked()], [shown, false]);
  }
  await fillIn(page, LENGTH, "long");
  await press(page, "Rod", "checkbox");
  assert.equal(await isBlocked(), false);
});

test("a redraw leaves half-typed text and a held slider alone", async () => {
  await (await find(page, "textbox", LENGTH)).type("1");
  const typed = await read(page, "textbox", LENGTH);
  await update({ kind: "b" });
  assert.equal(await read(page, "textbox", LENGTH), typed);

  const { x, y, width, height } = await (await find(page, "slider", "Delay")).boundingBox();
  await page.mouse.move(x + width - 2, y + height / 2);
  await page.mouse.down();
  await update({ kind: "a" });
  assert.equal(await read(page, "slider", "Delay", "ariaValueText"), "20");
  assert.equal((await state()).delay, 0);
  await page.mouse.up();
  assert.equal((await state()).delay, 20);
});

test("a choice shows the page's value, also where the page ignores the edit", async () => {
  await choose(page, "Kind", "B");
  assert.deepEqual([await read(page, "combobox", "Kind"), (await state()).kind], ["b", "b"]);
  await update({ kind: "a" });
  await choose(page, "Fixed", "B");
  await press(page, "B", "radio");
  for (const name of ["Kind", "Fixed"]) assert.equal(await read(page, "combobox", name), "a");
  assert.equal(await read(page, "radio", "A", "checked"), true);
});
