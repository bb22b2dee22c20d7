// A student's code scores, and is stopped, alike in every browser and in Node.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { scoreCode } from "furiko/challenge";
import { DIST, ROOT } from "../../../scripts/build/paths.js";
import { writeLink } from "../../../web/pages/lessons/link.js";
import { FIELDS, setUp } from "../../../web/pages/lessons/planner/settings.js";
import { openTab, reasonToSkip } from "../../support/any-browser.js";
import { startServer } from "../../support/server.js";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const FROZEN = path.join(ROOT, "tests/web/pages/lessons/planner-link-v1.json");
const shared = JSON.parse(fs.readFileSync(FROZEN, "utf8")).settings;

/** Its gain depends on how deep each kind of recursion may go. */
const code = `${shared.code}
let depth = 0;
for (const deeper of [(f) => f(), (f) => [0].map(f), (f) => JSON.stringify({ toJSON: f })]) {
  const dive = () => (depth++, deeper(dive));
  try { dive(); } catch {}
}
for (const parse of [eval, JSON.parse]) try { parse("[".repeat(1e5)); } catch {}
K[0] *= 1 + depth * 1e-5;`;

/** Runs in the page. */
async function costShown() {
  const find = (selector) => document.querySelector(selector);
  const ownCells = () => find("[aria-label=Scores] tbody tr")?.cells;
  while (!/^[^…]+$/.test(ownCells()?.[1].textContent ?? "")) {
    if (find(".toast .error")) throw new Error(find(".toast .error").textContent);
    await new Promise(requestAnimationFrame);
  }
  return find(".desk [role=alert]").textContent || ownCells()[4].title;
}

for (const name of ["chromium", "firefox", "webkit"]) {
  const title = `a link's code gets Node's score: ${name}${name === "chromium" ? ", offline" : ""}`;
  test(title, { skip: reasonToSkip(name) }, async (t) => {
    const server = await startServer({ headers: { "content-security-policy": POLICY } });
    const tab = await openTab(name);
    t.after(() => Promise.all([tab.close(), server.close()]));
    const offline = `${pathToFileURL(path.join(DIST, "offline.html"))}?page=lessons`;
    const link = writeLink("planner", FIELDS, { settings: { ...shared, code } });
    await tab.goto(`${name === "chromium" ? offline : `${server.url}lessons.html`}${link}`);
    const { cost } = await scoreCode((await setUp(shared)).course, code);
    assert.ok(cost > 0);
    assert.equal(await tab.evaluate(costShown), String(cost));
  });
}
