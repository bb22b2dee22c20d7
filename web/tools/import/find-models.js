// Tells the top files of models from their parts, by a glance at each file's text. A damaged file
// must count too, so no model is parsed or expanded.
import { ModelFiles } from "./files.js";
import { IMPORT_LIMITS } from "./limits.js";
import { Notes } from "./notes.js";
import { fileName, folderOf, joined } from "./paths.js";
import { filesNamedIn } from "./sdf/versions.js";
import { xmlText } from "./xml.js";

/** @import { FileContent, FileSource } from "./files.js" */

/**
 * @typedef {object} Glance
 * @property {string} path
 * @property {string} root The first element's name.
 * @property {string} markup Without comments and the bodies of macros.
 * @property {string[]} references What it includes, anywhere.
 */

const CANDIDATE = /\.(urdf|xacro|sdf|world|mjcf|xml)(\.txt)?$/i;
const ONLY_FOR_MODELS = /\.(urdf|xacro|sdf|world|mjcf)(\.txt)?$/i;
const REFERENCE =
  /<(?:(?:xacro:)?include|model)\s[^<>]*?file(?:name)?\s*=\s*(?:"([^"<]*)"|'([^'<]*)')|<uri>([^<]*)/g;
const MACRO_CALL = /<xacro:(?!(include|property|arg|if|unless|macro|attribute)[\s/>])/;

/** @param {string} text */
function withoutMacros(text) {
  let depth = 0;
  const pieces = text.split(/(<\/?(?:xacro:)?macro\b[^<>]*>)/).filter((piece, i) => {
    if (i % 2 && !piece.endsWith("/>")) depth += piece.startsWith("</") ? -1 : 1;
    return i % 2 === 0 && depth <= 0;
  });
  return pieces.join("");
}

/** @type {(files: ModelFiles, path: string) => Glance[]} */
function glanceAt(files, path) {
  let bytes;
  try {
    bytes = files.at(path)?.bytes;
  } catch {
    return [];
  }
  const text = bytes && bytes.length <= IMPORT_LIMITS.xmlBytes ? xmlText(bytes) : "";
  const references = Array.from(text.matchAll(REFERENCE), ([, ...ways]) => ways.join("").trim());
  return [{ path, root: /<(\w+)/.exec(text)?.[1] ?? "", markup: withoutMacros(text), references }];
}

/** The files that a model.config keeps for older releases of Gazebo. @type {(files: ModelFiles, path: string) => string[]} */
function olderVersions(files, path) {
  if (fileName(path) !== "model.config") return [];
  try {
    const [newest, ...older] = filesNamedIn(files.model(path));
    return older.filter((name) => name !== newest).map((name) => joined(folderOf(path), name));
  } catch {
    return [];
  }
}

/**
 * The files that a reference may mean: those whose paths end most like it. A part that xacro
 * computes fits any text.
 * @type {(reference: string, from: Glance, all: Glance[]) => Glance[]}
 */
function meantBy(reference, from, all) {
  const others = all.filter((other) => other !== from);
  const [, model] = /^(?:model:\/\/|https?:.*\/models\/)([^/]+)\/?\d*$/.exec(reference) ?? [];
  if (model) return others.filter(({ path }) => fileName(folderOf(path)) === model);
  const beside = joined(folderOf(from.path), reference);
  const exact = others.filter(({ path }) => path === beside || folderOf(path) === beside);
  if (exact.length) return exact;

  const parts = reference
    .replace(/\$\(find ([^)]*)\)/, "$1")
    .replace(/\$\{[^}]*\}|\$\([^)]*\)/g, "*");
  let fitting = /** @type {Glance[]} */ ([]);
  for (const [i, part] of parts.toLowerCase().split(/[/\\]/).reverse().entries()) {
    const [start, end] = [part.split("*")[0], part.split("*").at(-1) ?? ""];
    const closer = (i ? fitting : others).filter(({ path }) => {
      const own =
        path
          .toLowerCase()
          .split("/")
          .at(-1 - i) ?? "";
      return part.includes("*") ? own.startsWith(start) && own.endsWith(end) : own === part;
    });
    if (closer.length === 0) break;
    fitting = closer;
  }
  return fitting;
}

/** Whether it has a mechanism of its own, or else is too damaged to tell. @param {Glance} glance */
function isModel({ path, root, markup }) {
  if (root === "mujoco") return /<(body|include|attach)\b/.test(markup) || MACRO_CALL.test(markup);
  if (root === "sdf" || root === "gazebo")
    return /<joint\b/.test(markup) || MACRO_CALL.test(markup);
  if (root === "robot") return /<link\b/.test(markup) || MACRO_CALL.test(markup);
  return /\.urdf(\.txt)?$/i.test(path);
}

/**
 * The paths of the whole models among some files, without the files that they include. If there is
 * none, it gives what looks most like one, so that `importRig` can say what is wrong.
 * @param {Record<string, FileContent> | FileSource} source
 * @returns {string[]}
 */
export function findModels(source) {
  const files = new ModelFiles(source, new Notes());
  const outdated = files.paths().flatMap((path) => olderVersions(files, path));
  const all = files
    .paths()
    .filter((path) => CANDIDATE.test(path) && !/^(package|manifest)\.xml$/.test(fileName(path)))
    .filter((path) => !outdated.includes(path))
    .flatMap((path) => glanceAt(files, path));
  const partsOf = new Map(
    all.map((one) => [
      one,
      [...new Set(one.references)].flatMap((each) => meantBy(each, one, all)),
    ]),
  );

  const models = new Set(all.filter(isModel));
  // A xacro that only includes a model is one too. A world that only places it is not.
  const isWrapper = (/** @type {Glance} */ { root, markup }) =>
    /<(xacro:)?include\b/.test(markup) &&
    (root === "robot" || (root === "sdf" && !/<world\b/.test(markup)));
  for (const model of models) {
    for (const [one, parts] of partsOf)
      if (isWrapper(one) && parts.includes(model)) models.add(one);
  }
  const included = new Set([...models].flatMap((model) => partsOf.get(model) ?? []));

  /** @type {((glance: Glance) => boolean)[]} */
  const ranks = [
    (one) => models.has(one) && !included.has(one),
    ({ path, root }) => /^(robot|mujoco|sdf)$/.test(root) || ONLY_FOR_MODELS.test(path),
    () => all.length === 1,
  ];
  const found = ranks.map((rank) => all.filter(rank)).find(({ length }) => length > 0) ?? [];
  return found.map(({ path }) => path).sort();
}
