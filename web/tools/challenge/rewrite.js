// Turns a student's file into a script for the interpreter, with every line where it was.
import { Failure } from "./failure.js";
import { EXIT_LINE, HOOKS } from "./guest/names.js";

/** @typedef {{ at: number, until?: number, text: string }} Edit */

/**
 * @typedef {object} Surroundings
 * @property {unknown} control That function's node.
 * @property {boolean} waits Whether the code may make promises.
 * @property {unknown} [owner] The innermost function.
 * @property {boolean} [isNested] Whether it lies within a statement of the top level.
 * @property {boolean} [hasLabel]
 */

const LINKER = `${HOOKS}.linker`;

/** Of an identifier, or of the string that may stand for one in an import or export. */
const quoted = (/** @type {any} */ node) => JSON.stringify(node.name ?? node.value);

/** @type {(node: any, text: string, kept?: any) => Edit} Replaces a node, or its start. */
function replaced({ start, end, loc }, text, kept) {
  const lineBreaks = "\n".repeat((kept?.loc.start ?? loc.end).line - loc.start.line);
  return { at: start, until: kept?.start ?? end, text: text + lineBreaks };
}

/** @param {any} statement One that needs another file at once. */
const needsModule = ({ source, loc }) =>
  new Failure("unavailable", { line: loc.start.line, detail: `the module ${quoted(source)}` });

/**
 * The parts of `const a = require("a")` or `const { a, b } = require("a")`, as an import has them.
 * @type {(statement: any) => { specifiers: any[], source: any } | undefined}
 */
function importIn({ kind, declarations }) {
  if (kind !== "const" || declarations.length > 1) return undefined;
  const [{ id, init }] = declarations;
  const [source] = init?.callee?.name === "require" ? init.arguments : [];
  /** @type {any[]} */
  const specifiers = id.properties?.map((/** @type {any} */ { key, value, computed }) => ({
    local: computed ? undefined : value,
    imported: key,
  })) ?? [{ local: id }];
  const isPlain = source?.type === "Literal" && specifiers.every(({ local }) => local?.name);
  return isPlain ? { specifiers, source } : undefined;
}

/** @type {(statement: any, parts: { specifiers: any[], source: any }) => Edit} */
function withoutImport(statement, { specifiers, source }) {
  if (specifiers.length === 0) throw needsModule(statement);
  const calls = specifiers.map((/** @type {any} */ { local, imported }) => {
    const names = [local, source, ...(imported ? [imported] : [])].map(quoted);
    return `${LINKER}.import(${names.join(", ")});`;
  });
  return replaced(statement, `;${calls.join("")}`);
}

/** @type {(statement: any) => [Edit, Edit]} What goes before its declaration, and after. */
function withoutExport(statement) {
  const { type, end, declaration, specifiers = [], source } = statement;
  if (source) throw needsModule(statement);
  const isDefault = type === "ExportDefaultDeclaration";
  const isDeclared = /Declaration$/.test(declaration?.type) && declaration.id !== null;
  if (isDefault && !isDeclared) {
    const opening = replaced(statement, `;${LINKER}.exports.default = `, declaration);
    return [opening, { at: end, text: ";" }];
  }
  const declared = (declaration ? (declaration.declarations ?? [declaration]) : [])
    .filter((/** @type {any} */ { id }) => id.name)
    .map((/** @type {any} */ { id }) => ({
      local: id,
      exported: isDefault ? { name: "default" } : id,
    }));
  const calls = [...specifiers, ...declared].map(
    ({ local, exported }) => `${LINKER}.export(${quoted(exported)}, () => ${local.name});`,
  );
  return [replaced(statement, ";", declaration), { at: end, text: `;${calls.join("")}` }];
}

/** @type {(node: any) => boolean} Also one with a label. */
const isLoop = ({ type, body }) =>
  type === "LabeledStatement" ? isLoop(body) : /^(For|While|DoWhile)/.test(type);

/** @type {(node: any, before: string, after: string) => [Edit, Edit]} */
const wrapped = ({ start, end }, before, after) => [
  { at: start, text: before },
  { at: end, text: after },
];

/** @type {(node: any, around: Surroundings) => Edit[]} The edit before its children, and after. */
function editsAround(node, { control, waits, owner, hasLabel, isNested }) {
  const { type = "", expression, loc } = node;
  const required = !isNested && type === "VariableDeclaration" && importIn(node);
  if (required) return [withoutImport(node, required)];
  if (type === "ImportDeclaration") return [withoutImport(node, node)];
  if (/^Export\w+Declaration$/.test(type)) return withoutExport(node);
  if (type === "MetaProperty" && node.meta.name === "import") {
    return [replaced(node, 'Object({ url: "file:///control.js" })')];
  }
  if (type === "ThrowStatement" || (type === "ReturnStatement" && owner === control)) {
    return wrapped(node, `{${EXIT_LINE} = ${loc.start.line}; `, "}");
  }
  // The interpreter names the line of whatever precedes the place that a loop jumps to.
  if (isLoop(node) && !hasLabel) return wrapped(node, `{${EXIT_LINE}; `, "}");
  // The interpreter does not tell of a rejection that nobody handles.
  if (waits && type === "ExpressionStatement") {
    const call = expression.operator === "void" ? expression.argument : expression;
    if (call.type === "CallExpression") return wrapped(call, ` ${HOOKS}.dropped(`, ")");
  }
  return [];
}

/** @type {(node: any, around: Surroundings) => Edit[]} */
function editsOf(node, around) {
  if (typeof node !== "object" || !node) return [];
  const owner = node.params ? node : around.owner;
  const isNested = around.isNested || !Array.isArray(node);
  const inside = { ...around, owner, isNested, hasLabel: node.type === "LabeledStatement" };
  const [before = [], after = []] = editsAround(node, around);
  const inner = Object.values(node).flatMap((child) => editsOf(child, inside));
  return [before, inner, after].flat();
}

/**
 * Imports and exports become calls, and each `throw`, and each `return` of `control`, notes its line.
 * @param {string} code
 * @param {any[]} statements Its syntax tree, with locations and parentheses.
 * @param {Surroundings} around
 */
export function rewritten(code, statements, around) {
  let edits;
  try {
    edits = editsOf(statements, around);
  } catch (error) {
    if (error instanceof Failure) throw error;
    // Nested deeper than this stack allows. The interpreter will refuse it, with its line.
    return code;
  }
  let [script, copied] = ["", 0];
  for (const { at, until = at, text } of edits.sort((a, b) => a.at - b.at)) {
    script += code.slice(copied, at) + text;
    copied = until;
  }
  return script + code.slice(copied);
}
