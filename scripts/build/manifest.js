// dist/custom-elements.json, read from the tables of the element's reference page, so that
// editors and the docs say the same.
import fs from "node:fs";
import path from "node:path";
import { DIST, ROOT } from "./paths.js";

/** @param {string} line */
const cellsOf = (line) =>
  line
    .split(/(?<!\\)\|/)
    .slice(1, -1)
    .map((cell) => cell.trim());

/**
 * One entry for each name in the first column of the tables under a heading.
 * @param {string} markdown
 * @param {string} heading
 */
function entriesUnder(markdown, heading) {
  const section = markdown.split(/^## /m).find((text) => text.startsWith(`${heading}\n`)) ?? "";
  const entries = (section.match(/(^\|.*\n)+/gm) ?? []).flatMap((table) => {
    const [columns, , ...rows] = table.trim().split("\n").map(cellsOf);
    return rows.flatMap((cells) => {
      const description = cells[columns.indexOf("Meaning")];
      const value = /^`([^`]+)`$/.exec(cells[columns.indexOf("Default")] ?? "")?.[1];
      const names = [...cells[0].matchAll(/`([^`]+)`/g)];
      return names.map(([, name]) => ({ name, description, default: value }));
    });
  });
  if (!entries.length) throw new Error(`docs/element.md has no table under "## ${heading}".`);
  return entries;
}

export function buildManifest() {
  const file = path.join(ROOT, "docs/element.md");
  const markdown = fs.readFileSync(file, "utf8").replaceAll("\r", "");
  /** @param {string} heading */
  const entries = (heading) => entriesUnder(markdown, heading);

  const methods = entries("Methods").map(({ name: signature, description }) => {
    const [name, ...parameters] = signature.match(/\w+/g) ?? [];
    return { kind: "method", name, description, parameters: parameters.map((name) => ({ name })) };
  });
  const element = {
    kind: "class",
    name: "FurikoScene",
    customElement: true,
    tagName: "furiko-scene",
    description: markdown.split("\n\n")[1].split(". ")[0],
    superclass: { name: "HTMLElement", package: "global:" },
    attributes: entries("Attributes"),
    members: [...entries("Properties").map((field) => ({ kind: "field", ...field })), ...methods],
    events: entries("Events").map((event) => ({ ...event, type: { text: "CustomEvent" } })),
    cssProperties: entries("CSS properties"),
    slots: [{ name: "", description: "An image that sizes the element and shows until it runs" }],
  };
  const declaration = { name: element.name, module: "dist/furiko.js" };
  const module = {
    kind: "javascript-module",
    path: declaration.module,
    declarations: [element],
    exports: [
      { kind: "js", name: element.name, declaration },
      { kind: "custom-element-definition", name: element.tagName, declaration },
    ],
  };
  const text = JSON.stringify({ schemaVersion: "2.1.0", modules: [module] }, null, 2);
  fs.writeFileSync(path.join(DIST, "custom-elements.json"), `${text}\n`);
}
