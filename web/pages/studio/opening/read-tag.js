import { InputError } from "furiko/camera";
import { attributesOf } from "furiko";
import { ATTACHMENTS } from "../model/attachments.js";
import { SHEET_NAME } from "../model/names.js";

/** @import { Tag } from "../model/resume.js" */

/** @param {string} text */
export const mentionsTag = (text) => /(<|&lt;)(furiko-scene|iframe)/i.test(text);

/**
 * Finds the tag or the iframe in pasted text or in a whole page. The parsed document is inert: it
 * runs and loads nothing.
 * @param {string} text
 * @returns {Tag}
 */
export function readTag(text) {
  const parse = (/** @type {string} */ html) => new DOMParser().parseFromString(html, "text/html");
  // Blog editors escape markup, and word processors curl its quotes.
  const html = /<(furiko-scene|iframe)/i.test(text) ? text : (parse(text).body.textContent ?? "");
  const page = parse(/fov=[“”″]|src=[“”″]/.test(html) ? html.replace(/[“”″]/g, '"') : html);
  const scene = page.querySelector("furiko-scene");
  const frame = page.querySelector('iframe[src*="embed.html#"]');
  if (scene) {
    const image = scene.querySelector("img");
    return {
      attributes: allAttributesOf(scene),
      styles: { ...stylesOf(image), ...stylesOf(scene) },
      script: page.querySelector('script[src*="furiko.js"]')?.getAttribute("src") ?? undefined,
      hasUnstampedSheet: page.querySelector(`link[href$="${SHEET_NAME}"]`) !== null,
      size: sizeOf(image),
      alt: image?.alt,
    };
  }
  if (frame) return readIframe(frame);
  throw new InputError("no-tag");
}

/**
 * @param {Element} frame
 * @returns {Tag}
 */
function readIframe(frame) {
  const [folder, hash] = String(frame.getAttribute("src")).split("embed.html#");
  const options = Object.fromEntries(new URLSearchParams(hash));
  for (const name of ["photo", ...ATTACHMENTS.map(({ attribute }) => attribute)]) {
    if (options[name]?.startsWith("../")) {
      options[name] = folder.replace(/[^/]+\/$/, "") + options[name].slice("../".length);
    }
  }
  const notes = Object.entries(allAttributesOf(frame)).filter(([name]) => name.startsWith("data-"));
  const colours = Object.entries(options).filter(([name]) => name.startsWith("--"));
  return {
    attributes: { ...Object.fromEntries(notes), ...options },
    styles: { ...stylesOf(frame), ...Object.fromEntries(colours) },
    script: `${folder}furiko.js`,
    size: sizeOf(frame),
  };
}

/** @param {Element} element */
const allAttributesOf = (element) =>
  Object.fromEntries(
    element.getAttributeNames().map((name) => [name, attributesOf(element)(name) ?? ""]),
  );

/** @param {Element | null} element */
function stylesOf(element) {
  const text = ["data-style", "style"].map((name) => element?.getAttribute(name)).join(";");
  const declarations = text.matchAll(/([\w-]+)\s*:([^;]+)/g);
  return Object.fromEntries([...declarations].map(([, name, value]) => [name, value.trim()]));
}

/** @param {Element | null} element */
function sizeOf(element) {
  const [width, height] = ["width", "height"].map((name) => Number(element?.getAttribute(name)));
  return [width, height].every((side) => side >= 1 && side <= 1e5) ? { width, height } : undefined;
}
