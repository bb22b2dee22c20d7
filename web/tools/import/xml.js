// XML as the simulators' own lenient parsers take it, as a plain tree that remembers its lines.
import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { checkCount, IMPORT_LIMITS } from "./limits.js";
import { quote } from "./notes.js";
import { decodeModelText } from "./text.js";

/**
 * @typedef {object} Tag
 * @property {string} name
 * @property {Record<string, string | undefined>} attributes
 * @property {Tag[]} children
 * @property {string} text Its own, if it has no children.
 * @property {(Tag | string)[]} [content] Its children and its text, in order.
 * @property {string} file
 * @property {number} line
 */

/**
 * Takes out what strict XML forbids and real models have: "--" in a comment, text before the
 * declaration, a bare "&", attributes that touch, padding at the end. Every line keeps its number.
 * @param {string} text
 */
const strict = (text) =>
  text
    .replace(/\r\n?/g, "\n")
    .replace(/<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)/g, (aside) => aside.replace(/[^\n]+/g, ""))
    .replace(/[^\P{Cc}\n]|[\u00a0\ufeff]/gu, " ")
    .replace(/(="[^"<=]*")(?=[\w:]+=)/g, "$1 ")
    .replace(/&(?!#?\w{1,20};)/g, "&amp;");

/** The fields of a tag that has this inside it. @param {(Tag | string)[]} content */
export function holding(content) {
  const children = content.filter((one) => typeof one !== "string");
  return { content, children, text: children.length ? "" : content.join("").trim() };
}

/** Without its comments. @param {Uint8Array} bytes */
export const xmlText = (bytes) => strict(decodeModelText(bytes));

/**
 * @param {Uint8Array} bytes
 * @param {string} file
 * @param {(count: number) => void} [checkElements] Throws where there are too many.
 * @returns {Tag}
 */
export function readXml(bytes, file, checkElements = (count) => checkCount("elements", count)) {
  const text = xmlText(bytes);
  if (!text.trim()) throw new Error(`${quote(file)} is empty.`);
  if (!text.trimStart().startsWith("<")) {
    throw new Error(`${quote(file)} is not XML, so it is not URDF, xacro, SDF or MJCF.`);
  }
  checkElements(text.match(/<[^/]/g)?.length ?? 0);
  let [line, lineEnd] = [0, -1];

  /** @type {(element: XmlElement, depth: number) => Tag} */
  function toTag(element, depth) {
    if (depth > IMPORT_LIMITS.depth) throw new RangeError();
    for (; lineEnd < element.start; line += 1) {
      lineEnd = text.indexOf("\n", lineEnd + 1);
      if (lineEnd < 0) lineEnd = Infinity;
    }
    const { name, attributes } = element;
    const own = { name, attributes, file, line };
    const content = element.children.map((child) =>
      child instanceof XmlElement ? toTag(child, depth + 1) : "text" in child ? child.text : "",
    );
    return { ...own, ...holding(content) };
  }

  try {
    const { root } = parseXml(text, { includeOffsets: true, ignoreUndefinedEntities: true });
    return toTag(/** @type {XmlElement} */ (root), 0);
  } catch (error) {
    const fault =
      error instanceof XmlError
        ? `is not well-formed XML: ${error.message.split("\n")[0].slice(0, 200)}`
        : `nests its elements more than ${IMPORT_LIMITS.depth} deep`;
    throw new Error(`${quote(file)} ${fault}.`, { cause: error });
  }
}

/** @type {(tag: Tag | undefined, name: string) => Tag[]} */
export const childrenNamed = (tag, name) => tag?.children.filter((one) => one.name === name) ?? [];

/** @type {(tag: Tag | undefined, name: string) => Tag | undefined} */
export const childNamed = (tag, name) => tag?.children.find((one) => one.name === name);

/**
 * A tag and all below it, in the file's order.
 * @param {Tag} tag
 * @param {Tag[]} [found]
 */
export function everyTag(tag, found = []) {
  found.push(tag);
  for (const child of tag.children) everyTag(child, found);
  return found;
}

/** How a message points at a tag: `<joint name="elbow"> (rig.urdf, line 12)`. @param {Tag} tag */
export const describe = ({ name, attributes, file, line }) =>
  `<${name.slice(0, 100)}${attributes.name ? ` name=${quote(attributes.name)}` : ""}> ` +
  `(${file.split("/").at(-1)}, line ${line})`;

/**
 * One opening tag a line, so that line n is `everyTag(tag)[n - 1]`.
 * @param {Tag} tag
 * @returns {string}
 */
export function writeXml({ name, attributes, children }) {
  const pairs = Object.entries(attributes).map(([key, value]) =>
    value === undefined
      ? ""
      : ` ${key}="${value.replace(/[&<"\n]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`,
  );
  const inner = children.map((child) => `\n${writeXml(child)}`);
  return `<${name}${pairs.join("")}>${inner.join("")}</${name}>`;
}
