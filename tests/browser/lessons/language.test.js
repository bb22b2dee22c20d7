// The language, as a visitor moves between the site's pages.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isOpen, openLesson, openTab, showsText, site, switchLanguage } from "./lessons-page.js";

const speaks = (page, code) => page.waitForSelector(`html[lang=${code}] .language`);

test("?lang= goes along every link to a page, and a later choice outlasts Back", async () => {
  const page = await openLesson("#steps", { width: 400 });
  await page.goto(`${site.server.url}index.html?lang=JA`);
  await speaks(page, "ja");
  const queries = await page.$$eval("a:not([download])", (links) =>
    links.filter(({ pathname }) => pathname.endsWith(".html")).map(({ search }) => search),
  );
  assert.ok(queries.length > 4);
  assert.deepEqual(new Set(queries), new Set(["?lang=ja"]));

  await Promise.all([page.waitForNavigation(), page.click('a.card[href*="lessons"]')]);
  await isOpen(page, "chaos");
  await speaks(page, "ja");
  await openTab(page, "steps");
  await isOpen(page, "steps");
  await switchLanguage(page);
  await page.evaluate(() => history.back());
  await isOpen(page, "chaos");
  await showsText(page, "h1", /Chaos/);
  assert.equal(await page.evaluate(() => location.search), "?lang=en");
  await page.goBack();
  await page.waitForSelector("a.card");
  await speaks(page, "en");

  await page.goto(`${site.server.url}lessons.html?lang=ja#steps`);
  await speaks(page, "ja");
});
