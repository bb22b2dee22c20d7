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
  if (file === "CHANGELOG.md") return "manual/changelog.html";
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

/** @typedef {{ heading: string, pages: { title: string, file: string }[] }[]} Index */

/** The lists of pages under the README's heading "Manual". @returns {Index} */
function readIndex() {
  const section =
    read(FRONT)
      .split(/^## /m)
      .find((text) => text.startsWith("Manual")) ?? "";
  return section
    .split(/^### /m)
    .slice(1)
    .map((group) => ({
      heading: group.split("\n")[0].trim(),
      pages: Array.from(group.matchAll(/^- \[(.+?)\]\((.+?)\)/gm), ([, title, file]) => ({
        title,
        file,
      })),
    }));
}

/**
 * @param {Index} index
 * @param {string} current The page in dist/ that shows it.
 */
function contents(index, current) {
  /** @type {(title: string, file: string) => string} */
  const link = (title, file) =>
    `<a href="${wayFrom(current, file)}"${file === current ? ' aria-current="page"' : ""}>${title}</a>`;
  const groups = index.map(({ heading, pages }) => {
    const links = pages.map(({ title, file }) => link(title, published(file)));
    return `<div><h2>${heading}</h2>\n${links.join("\n")}</div>`;
  });
  return [
    link("Overview", published(FRONT)),
    ...groups,
    link("Source code (zip)", SOURCE_FILE),
  ].join("\n");
}

export function buildManual() {
  for (const folder of ["images", "examples"]) {
    fs.cpSync(path.join(ROOT, "docs", folder), path.join(DIST, "manual", folder), {
      recursive: true,
    });
  }
  const index = readIndex();
  const frame = read("web/pages/manual/manual.html").replace(/<!--.*-->\n/, "");
  for (const source of [FRONT, ...index.flatMap(({ pages }) => pages.map(({ file }) => file))]) {
    const [file, article] = [published(source), render(source)];
    const title = /<h1[^>]*>(.*)<\/h1>/.exec(article)?.[1].replace(/<[^>]*>/g, "") ?? source;
    /** @type {Record<string, string>} */
    const blanks = { title: `${title} · Manual`, article, contents: contents(index, file) };
    const html = frame
      .replace(/(?<=(?:href|src)=")[^"#][^"]*/g, (target) => wayFrom(file, target))
      .replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
    fs.writeFileSync(path.join(DIST, file), html);
  }
}
