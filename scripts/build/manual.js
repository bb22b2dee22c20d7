// The manual as pages of the site: README.md becomes manual.html, and docs/ becomes manual/.
import fs from "node:fs";
import path from "node:path";
import { Marked, Renderer } from "marked";
import { NOTICES_FILE } from "./notices.js";
import { DIST, ROOT } from "./paths.js";
import { SOURCE_FILE } from "./source.js";

const FRONT = "README.md";

/** @param {string} file */
const read = (file) => fs.readFileSync(path.join(ROOT, file), "utf8");

/** Where a file of the checkout is in dist/. What is not published is in the source. @param {string} file */
function published(file) {
  if (file === FRONT) return "manual.html";
  if (file === "LICENSE") return NOTICES_FILE;
  return file.startsWith("docs/")
    ? file.replace("docs/", "manual/").replace(/\.md$/, ".html")
    : SOURCE_FILE;
}

/** @type {(from: string, to: string) => string} Both in dist/. */
const wayFrom = (from, to) => path.posix.relative(path.posix.dirname(from), to);

/** As GitHub names a heading, so that the same links work there and here. @param {string} heading */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

/** @param {string} file In the checkout. */
function render(file) {
  /** @type {string[]} */
  const anchors = [];
  const marked = new Marked({
    walkTokens(token) {
      if ((token.type !== "link" && token.type !== "image") || /^(\w+:|#)/.test(token.href)) return;
      const [target, hash = ""] = token.href.split(/(?=#)/);
      token.href =
        wayFrom(published(file), published(path.posix.join(path.posix.dirname(file), target))) +
        hash;
    },
    renderer: {
      heading({ text, tokens, depth }) {
        const anchor = anchorOf(text);
        const repeats = anchors.filter((earlier) => earlier === anchor).length;
        anchors.push(anchor);
        return `<h${depth} id="${anchor}${repeats ? `-${repeats}` : ""}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
      // What scrolls sideways has to be reached by keyboard.
      table(token) {
        const table = Renderer.prototype.table
          .call(this, token)
          .replaceAll("<th></th>", "<td></td>");
        return `<div class="table" tabindex="0">${table}</div>`;
      },
      code(token) {
        return Renderer.prototype.code.call(this, token).replace("<pre", '<pre tabindex="0"');
      },
    },
  });
  return marked.parse(read(file), { async: false });
}

export function buildManual() {
  for (const folder of ["images", "examples"]) {
    fs.cpSync(path.join(ROOT, "docs", folder), path.join(DIST, "manual", folder), {
      recursive: true,
    });
  }
  const docs = fs
    .readdirSync(path.join(ROOT, "docs"))
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`);
  // In the order of the README's table of pages.
  const front = read(FRONT);
  const placeOf = (/** @type {string} */ file) =>
    front.lastIndexOf(`(${file})`) + 1 || front.length;
  const pages = [FRONT, ...docs.sort((a, b) => placeOf(a) - placeOf(b))].map((file) => {
    const article = render(file);
    const title = /<h1[^>]*>(.*)<\/h1>/.exec(article)?.[1].replace(/<[^>]*>/g, "") ?? file;
    return { file: published(file), article, title };
  });

  const frame = read("web/pages/manual/manual.html").replace(/<!--.*-->\n/, "");
  for (const { file, article, title } of pages) {
    const links = [...pages, { file: SOURCE_FILE, title: "Source code (zip)" }].map(
      (page) =>
        `<a href="${wayFrom(file, page.file)}"${page.file === file ? ' aria-current="page"' : ""}>${page.title}</a>`,
    );
    /** @type {Record<string, string>} */
    const blanks = { title: `${title} · Manual`, article, contents: links.join("\n") };
    const html = frame
      .replace(/(?<=(?:href|src)=")[^"]+/g, (target) => wayFrom(file, target))
      .replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
    fs.writeFileSync(path.join(DIST, file), html);
  }
}
