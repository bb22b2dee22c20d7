// The manual and the source, as the built site has them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { unzipSync } from "fflate";
import { DIST, ROOT } from "../../scripts/build/paths.js";

const read = (file) => fs.readFileSync(path.join(DIST, file), "utf8");
const PAGES = fs
  .readdirSync(path.join(ROOT, "docs"))
  .filter((file) => file.endsWith(".md"))
  .map((file) => `manual/${file.replace(/md$/, "html")}`)
  .concat("manual/changelog.html");

test("every link of the home page and the manual leads to a file of the site, and to its heading", () => {
  const broken = ["index.html", "manual.html", ...PAGES].flatMap((page) =>
    Array.from(
      read(page).matchAll(/<\w+\s[^>]*?\b(?:href|src)="([^"]+)"/g),
      ([, address]) => address,
    )
      .filter((address) => !address.startsWith("https://"))
      .filter((address) => {
        const [target, anchor] = address.split("#");
        const file = target ? path.join(path.dirname(page), target) : page;
        return (
          !fs.existsSync(path.join(DIST, file)) ||
          (anchor && !read(file).includes(`id="${decodeURI(anchor)}"`))
        );
      })
      .map((address) => `${page}: ${address}`),
  );
  assert.deepEqual(broken, []);
  for (const page of PAGES) assert.ok(read("manual.html").includes(`href="${page}"`), page);
});

test("every page has the grouped index, which lists each page once and marks the present one", () => {
  for (const page of ["manual.html", ...PAGES]) {
    const [index] = /<nav aria-label="Manual"[^]*?<\/nav>/.exec(read(page));
    const all = (pattern) => Array.from(index.matchAll(pattern), ([, found]) => found);
    const files = (pattern) => all(pattern).map((to) => path.join(path.dirname(page), to));
    assert.deepEqual(all(/<h2>(.*)<\/h2>/g), ["Guides", "Reference", "Internals"]);
    assert.deepEqual(files(/href="(.*?\.html)"/g).sort(), ["manual.html", ...PAGES].sort());
    assert.deepEqual(files(/href="([^"]*)" aria-current/g), [page]);
  }
});

test("the source names only pages that the manual has", () => {
  const missing = ["cpp", "rigs", "scripts", "tests", "web"]
    .flatMap((folder) =>
      fs
        .readdirSync(path.join(ROOT, folder), { recursive: true })
        .map((file) => path.join(ROOT, folder, file)),
    )
    .filter((file) => /\.(js|html|[ch]pp)$/.test(file))
    .flatMap((file) =>
      Array.from(
        fs.readFileSync(file, "utf8").matchAll(/(?:\bdocs\/([\w-]+)\.md|"manual\/([\w-]+)\.html)/g),
        ([name, doc, page]) => ({ file, name, page: doc ?? page }),
      ),
    )
    .filter(({ page }) => !PAGES.includes(`manual/${page}.html`));
  assert.deepEqual(missing, []);
});

test("the manual's examples stay text", () => {
  assert.match(read("manual/element.html"), /&lt;furiko-scene photo=/);
  for (const page of PAGES) assert.doesNotMatch(read(page), /<furiko-scene|<iframe|\{article\}/);
});

test("the source's zip holds every file of the repository, and nothing that is built", (t) => {
  const zip = unzipSync(fs.readFileSync(path.join(DIST, "furiko-source.zip")));
  assert.deepEqual(
    Object.keys(zip).filter((file) => /^furiko\/(dist|build|node_modules|\.git)\//.test(file)),
    [],
  );
  assert.equal(Buffer.from(zip["furiko/LICENSE"]).toString(), read("../LICENSE"));
  const { stdout } = spawnSync("git", ["ls-files", "-z"], { cwd: ROOT, encoding: "utf8" });
  if (!stdout) return t.skip("This is not a Git checkout.");
  assert.deepEqual(
    stdout.split("\0").filter((file) => file && !zip[`furiko/${file}`]),
    [],
  );
});
