// The same tag on the kinds of server that labs have.
import assert from "node:assert/strict";
import fs from "node:fs";
import test, { after } from "node:test";
import { DIST } from "../../../scripts/build/paths.js";
import { launchBrowser, openPage } from "../../support/browser.js";
import { STRICT_POLICY, hostPage, sceneReady, stepUntilBalanced } from "../../support/scenes.js";
import { startServer } from "../../support/server.js";

const tag = (folder = "", attributes = 'fov="40"') =>
  `<furiko-scene photo="${folder}assets/lab.webp" logo="${folder}assets/icon.svg" paused overlay
    ${attributes}></furiko-scene>`;

const browser = await launchBrowser();
after(() => browser.close());

async function serverFor(t, options) {
  const server = await startServer(options);
  t.after(server.close);
  return server;
}

/** Opens a page and notes every address that it asks for, and every breach of its policy. */
async function visit(url) {
  const page = await openPage(browser, undefined, { width: 360, height: 240 });
  // Scenes start still, which spares software WebGL.
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  page.asked = [];
  page.on("request", (request) => page.asked.push(request.url()));
  await page.evaluateOnNewDocument(() =>
    addEventListener("securitypolicyviolation", (event) =>
      console.error(`${event.effectiveDirective} blocked ${event.blockedURI}`),
    ),
  );
  await page.goto(url);
  await page.waitForNetworkIdle();
  return page;
}

function assertQuiet(page, ...allowedPrefixes) {
  assert.deepEqual(page.problems, [], page.url());
  const isAllowed = (url) =>
    url.endsWith("/favicon.ico") || allowedPrefixes.some((prefix) => url.startsWith(prefix));
  assert.deepEqual(
    page.asked.filter((url) => !isAllowed(url)),
    [],
  );
}

async function assertRuns(page, ...allowedPrefixes) {
  await page.evaluate(sceneReady);
  assert.ok(await page.evaluate(stepUntilBalanced));
  await page.mouse.click(180, 100);
  assert.equal(await page.$eval("furiko-scene", (scene) => scene.renderInfo.renderer), "webgl");
  assertQuiet(page, ...allowedPrefixes);
  await page.close();
}

test("it runs from a subfolder, and asks for nothing outside it", async (t) => {
  const routes = { "host.html": hostPage(tag()) };
  const { url } = await serverFor(t, { base: "/~lab/", routes });
  await assertRuns(await visit(`${url}host.html`), url);
});

test("it needs no type for .wasm, and survives an old server's character set", async (t) => {
  const routes = { "host.html": hostPage(tag()) };
  for (const file of ["furiko.js", "engine.js", "core.js"]) {
    routes[file] = (request, response) =>
      response
        .writeHead(200, { "content-type": "application/x-javascript; charset=Shift_JIS" })
        .end(fs.readFileSync(`${DIST}/${file}`));
  }
  const { url, requests } = await serverFor(t, { routes });
  await assertRuns(await visit(`${url}host.html`), url);
  assert.deepEqual(
    requests.filter((file) => file.endsWith(".wasm")),
    [],
  );
});

test("it runs from another origin that sends CORS, the EXIF reader included", async (t) => {
  const files = await serverFor(t, { headers: { "access-control-allow-origin": "*" } });
  const routes = { "host.html": hostPage(tag(files.url, ""), `${files.url}furiko.js`) };
  const home = await serverFor(t, { routes });
  const page = await visit(`${home.url}host.html`);
  await page.evaluate(sceneReady);
  // The rendered photo has no EXIF, and the reader has to load to tell so.
  assert.match(page.problems.shift(), /field of view.*is unknown(?!.*fetched)/);
  await assertRuns(page, home.url, files.url);
  assert.deepEqual(home.requests, ["/host.html"]);
});

test("it runs under a strict Content-Security-Policy, with no violation", async (t) => {
  const routes = { "host.html": hostPage(tag()) };
  const { url } = await serverFor(t, { headers: STRICT_POLICY, routes });
  await assertRuns(await visit(`${url}host.html`), url);
  await assertRuns(await visit(`${url}embed.html#paused&--furiko-rod1=red`), url);
});

test("every page loads from a subfolder under that policy", async (t) => {
  const { url } = await serverFor(t, { base: "/~lab/", headers: STRICT_POLICY });
  for (const name of ["index", "lessons", "studio"]) {
    const page = await visit(`${url}${name}.html`);
    await page.waitForSelector(`.site-header a[href="${url}lessons.html"]`);
    assertQuiet(page, url);
    await page.close();
  }
});

test("under a policy that forbids WebAssembly, the child shows and the cure is named", async (t) => {
  const body =
    '<furiko-scene><img src="assets/lab.webp" width="320" height="180" alt=""></furiko-scene>';
  const headers = { "content-security-policy": "default-src 'self'" };
  const { url } = await serverFor(t, { headers, routes: { "host.html": hostPage(body) } });
  const page = await openPage(browser);
  t.after(() => page.close());
  const complaint = new Promise((resolve) =>
    page.on("console", (message) => /furiko/i.test(message.text()) && resolve(message.text())),
  );
  await page.goto(`${url}host.html`);
  assert.match(await complaint, /wasm-unsafe-eval/);
  assert.ok(
    await page.$eval("img", (image) => image.checkVisibility({ visibilityProperty: true })),
  );
});
