// An ESLint rule: no two files import each other, even through others. Types do not count, since
// they are gone when the code runs.
import fs from "node:fs";
import path from "node:path";
import { parse } from "acorn";
import { simple } from "acorn-walk";
import { ENTRIES, ROOT } from "../build/paths.js";

const IMPORTS = [
  "ImportDeclaration",
  "ImportExpression",
  "ExportAllDeclaration",
  "ExportNamedDeclaration",
];

/** @type {(visit: (node: any) => void) => Record<string, (node: any) => void>} */
const onImports = (visit) => Object.fromEntries(IMPORTS.map((type) => [type, visit]));

/** @type {(specifier: unknown, importer: string) => string | undefined} One of the project's own. */
function fileOf(specifier, importer) {
  const entry = ENTRIES.find((one) => one.specifier === specifier);
  if (entry) return path.join(ROOT, entry.source);
  const [relative] = /^\..*\.js(?!on)/.exec(`${specifier}`) ?? [];
  return relative && path.resolve(path.dirname(importer), relative);
}

/** @type {Map<string, string[]>} By the file's path and time, so that an editor sees changes. */
const parsed = new Map();

/** @param {string} file @returns {string[]} None if it is missing or broken, as other checks say. */
function importsOf(file) {
  /** @type {string[]} */
  const found = [];
  try {
    const key = `${file} ${fs.statSync(file).mtimeMs}`;
    const known = parsed.get(key);
    if (known) return known;
    parsed.set(key, found);
    const text = fs.readFileSync(file, "utf8");
    simple(
      parse(text, { ecmaVersion: "latest", sourceType: "module" }),
      onImports(({ source }) => found.push(...[fileOf(source?.value, file) ?? []].flat())),
    );
  } catch {
    // It then leads nowhere.
  }
  return found;
}

/** @type {(from: string, to: string) => string[] | undefined} The shortest chain of imports. */
function chain(from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [file, steps] of chains) {
    if (file === to) return steps;
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...steps, next]);
  }
}

/** @type {import("eslint").Rule.RuleModule} */
export const cycles = {
  meta: { type: "problem", schema: [] },
  create: (context) =>
    onImports(({ source }) => {
      const { filename } = context;
      const target = fileOf(source?.value, filename);
      const steps = target && chain(target, filename);
      if (!steps) return;
      const names = [filename, ...steps].map((file) => path.relative(ROOT, file));
      context.report({
        loc: source.loc,
        message: `These import each other: ${names.join(" → ")}.`,
      });
    }),
};
