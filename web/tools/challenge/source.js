// A student's code as the interpreter takes it, with every line where it was.
import { parse } from "acorn";
import { Failure } from "./failure.js";
import { LIMITS } from "./interpreter.js";

/** A global of the interpreter, which holds the line of the latest `return` or `throw`. */
export const EXIT_LINE = "__exitLine";

const OTHER_LANGUAGES = /** @type {const} */ ([
  ["Python", /^\s*def control\s*\(/m],
  ["MATLAB", /^\s*function\s+\[?\w+\]?\s*=\s*control/m],
  ["C", /^\s*(double|float)\s+control\s*\(/m],
]);

/** @typedef {{ at: number, until?: number, text: string }} Edit */

/** Also without the fence that a chat or a Markdown file puts round code. */
export const tidyCode = (/** @type {string} */ code) =>
  code
    .replace(/^\ufeff/, "")
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(/^(\s*)```\w*[ \t]*(\n[^]*\n)```(\s*)$/, "$1$2$3");

/** @type {(code: string, error: any) => Failure} */
function syntaxFailure(code, { message, pos, loc }) {
  const [language] = OTHER_LANGUAGES.find(([, sign]) => sign.test(code)) ?? [];
  if (language) return new Failure("other-language", { detail: language });
  const point = code.codePointAt(pos) ?? 0;
  if (point > 127 && message.startsWith("Unexpected character")) {
    const name = `U+${point.toString(16).toUpperCase().padStart(4, "0")}`;
    const detail = `${String.fromCodePoint(point)} (${name})`;
    return new Failure("character", { line: loc.line, detail });
  }
  const isAtEnd = pos >= code.trimEnd().length;
  const detail = isAtEnd ? "Unexpected end of the code" : message.replace(/ \(\d+:\d+\)$/, "");
  return new Failure("syntax", {
    line: isAtEnd ? code.trimEnd().split("\n").length : loc?.line,
    detail,
  });
}

/** @type {(code: string, options: Partial<import("acorn").Options>) => any[]} */
export function statementsOf(code, options) {
  try {
    return parse(code, { ecmaVersion: 2024, ...options }).body;
  } catch (error) {
    throw syntaxFailure(code, error);
  }
}

/** A module's `export` is dropped, and its default becomes `module.exports`. */
function withoutExport(/** @type {any} */ statement) {
  const { type, start, end, declaration, loc } = statement;
  if (type === "ImportDeclaration") {
    throw new Failure("syntax", { line: loc.start.line, detail: "Nothing can be imported" });
  }
  if (!type.startsWith("Export")) return [];
  const isNameless = type === "ExportDefaultDeclaration" && declaration.id?.name !== "control";
  const lineBreaks = "\n".repeat((declaration?.loc.start ?? loc.end).line - loc.start.line);
  const text = (isNameless ? "module.exports = " : "") + lineBreaks;
  return [{ at: start, until: declaration?.start ?? end, text }];
}

/** @type {(statement: any) => any} The function `control`, if this statement defines it. */
function controlIn(statement) {
  const node = statement.declaration ?? statement;
  const named = (node.declarations ?? [node]).find(
    (/** @type {any} */ one) => one.id?.name === "control",
  );
  const value = named?.init ?? named ?? (statement.type === "ExportDefaultDeclaration" && node);
  return value?.params ? value : undefined;
}

/** @type {(node: any) => boolean} Also one with a label. */
const isLoop = ({ type, body }) =>
  type === "LabeledStatement" ? isLoop(body) : /^(For|While|DoWhile)/.test(type);

/**
 * Makes each `throw`, and each `return` of `control`, note its line. Each loop gets a step before
 * it, since the interpreter names the line of whatever precedes the place that a loop jumps to.
 * @param {any} node
 * @param {{ control: unknown, owner?: unknown, hasLabel?: boolean }} around
 * @returns {Edit[]}
 */
function lineNotes(node, { control, owner, hasLabel }) {
  if (typeof node !== "object" || !node) return [];
  const { type = "", start, end, loc } = node;
  const inside = {
    control,
    owner: node.params ? node : owner,
    hasLabel: type === "LabeledStatement",
  };
  const edits = Object.values(node).flatMap((child) => lineNotes(child, inside));
  const isExit = type === "ThrowStatement" || (type === "ReturnStatement" && owner === control);
  if (!isExit && (hasLabel || !isLoop(node))) return edits;
  const text = `{${EXIT_LINE}${isExit ? ` = ${loc.start.line}` : ""}; `;
  return [{ at: start, text }, ...edits, { at: end, text: "}" }];
}

/**
 * @param {string} written
 * @returns {{ script: string, lastLine?: number }} With the line on which `control` ends.
 * @throws {Failure}
 */
export function prepareSource(written) {
  if (written.length > 2 * LIMITS.codeCharacters) throw new Failure("too-long");
  const code = tidyCode(written);
  if (code.length > LIMITS.codeCharacters) throw new Failure("too-long");
  const statements = statementsOf(code, { locations: true, allowImportExportEverywhere: true });
  const control = statements.map(controlIn).findLast(Boolean);
  /** @type {Edit[]} */
  const edits = statements.flatMap(withoutExport);
  try {
    edits.push(...lineNotes(statements, { control }));
  } catch {
    // Nested deeper than this stack allows. The interpreter will refuse it, with its line.
  }
  let [script, copied] = ["", 0];
  for (const { at, until = at, text } of edits.sort((a, b) => a.at - b.at)) {
    script += code.slice(copied, at) + text;
    copied = until;
  }
  return { script: script + code.slice(copied), lastLine: control?.loc.end.line };
}
