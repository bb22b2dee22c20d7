// Reads a student's code, and names what is not JavaScript.
import { parse } from "acorn";
import { Failure } from "./failure.js";
import { LIMITS } from "./interpreter.js";
import { rewritten } from "./rewrite.js";

const OTHER_LANGUAGES = /** @type {const} */ ([
  ["Markdown with several blocks of code", /^```\w*\n[^]*?^```\n[^]*?^```/m],
  ["HTML", /^\s*<script\b/i],
  ["Python", /^[ \t]*(def \w+[ \t]*\(.*:|import numpy\b)/m],
  ["MATLAB", /^[ \t]*function[ \t]+\[?[\w, ]{1,80}\]?[ \t]*=[ \t]*\w+[ \t]*\(/m],
  ["C or Java", /\b(double|float)(\[\])?\s+control\s*\(/],
  ["TypeScript", /(\b(const|let) \w+|[(,] ?\w+|\)) ?: ?number(\[\])* ?[,)={;]/],
]);

/** Without one of these words, code has no promises and no timers. */
const WAITS = /\b(async|await|Promise|queueMicrotask|set(Timeout|Interval|Immediate)|import\()/;

const PARSING = /** @type {const} */ ({
  ecmaVersion: "latest",
  allowImportExportEverywhere: true,
  allowAwaitOutsideFunction: true,
  locations: true,
  preserveParens: true,
});

/** @param {string} code */
function isJavaScript(code) {
  try {
    return Boolean(parse(code, PARSING));
  } catch {
    return false;
  }
}

/** A chat or a Markdown file puts a fence round code, and words round that. @param {string} text */
export function withoutFence(text) {
  const parts = text.split(/^[ \t]*```\w*[ \t]*$/m);
  if (parts.length !== 3) return text;
  const [before, code, after] = parts;
  // A lone "?" parses only inside a comment or a string, where a fence is part of the code.
  if (isJavaScript(`${before}?${after}`)) return text;
  return before.replace(/.+/g, "") + code + after.replace(/.+/g, "");
}

/** With plain line ends, and every line where it was. @param {string} code */
export const tidyCode = (code) =>
  withoutFence(code.replace(/^\ufeff/, "").replace(/\r\n?|[\u2028\u2029]/g, "\n"));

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

/** @type {(code: string) => any[]} */
export function statementsOf(code) {
  try {
    return parse(code, PARSING).body;
  } catch (error) {
    throw syntaxFailure(code, error);
  }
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

/**
 * @typedef {object} Source
 * @property {string} script As the interpreter takes it.
 * @property {number} [lastLine] On which `control` ends.
 * @property {boolean} waits Whether it may make promises or set timers.
 * @property {string[]} probed The names that it tests with `typeof`.
 */

/**
 * @param {string} written
 * @returns {Source}
 * @throws {Failure}
 */
export function prepareSource(written) {
  if (written.length > 2 * LIMITS.codeCharacters) throw new Failure("too-long");
  const code = tidyCode(written);
  if (code.length > LIMITS.codeCharacters) throw new Failure("too-long");
  const statements = statementsOf(code);
  const control = statements.map(controlIn).findLast(Boolean);
  const waits = WAITS.test(code);
  return {
    script: rewritten(code, statements, { control, waits }),
    lastLine: control?.loc.end.line,
    waits,
    probed: Array.from(code.matchAll(/\btypeof[\s(]+(\w+)/g), ([, name]) => name),
  };
}
