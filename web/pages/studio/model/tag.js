// The markup that a webmaster pastes. Whatever came from the user is escaped here.
import { sceneAttributes } from "./attributes.js";
import { LOGO_NAME, SCRIPT_FOLDER } from "./names.js";
import { formatNumber } from "./quantity.js";

/** @import { Project } from "./project.js" */
/** @import { Solution } from "./solve.js" */

/** CSS pixels: a banner keeps this height on a phone, where its proportions would make it a strip. */
export const BANNER_MIN_HEIGHT = 320;

/** @param {string} text */
export const escapeHtml = (text) =>
  text.replace(/[&<>"\n\r]/g, (character) => {
    const name = { "&": "amp", "<": "lt", ">": "gt", '"': "quot" }[character];
    return name ? `&${name};` : `&#${character.charCodeAt(0)};`;
  });

/**
 * Where the site will have each file.
 * @param {Pick<Project, "folder" | "addresses" | "photo" | "logo">} project
 */
export function addressesOf({ folder, addresses, photo, logo }) {
  const base = folder.trim().replace(/([^/])$/, "$1/");
  return {
    script: addresses.script ?? `${base}${SCRIPT_FOLDER}furiko.js`,
    photo: addresses.photo ?? base + photo?.name,
    logo: logo ? (addresses.logo ?? base + LOGO_NAME) : undefined,
  };
}

/**
 * @param {Project} project
 * @param {Solution} solution
 * @param {number} bannerAspect Width over height, used if the project's shape is a banner.
 */
export function writeTag(project, solution, bannerAspect) {
  const addresses = addressesOf(project);
  const { width, height } = solution.photo;
  const style = css(project.styles);
  const attributes = { ...sceneAttributes(project, solution, addresses), ...(style && { style }) };
  const image = {
    src: addresses.photo,
    width: String(width),
    height: String(height),
    alt: project.caption.trim(),
    // The image gives the element its size, before the script arrives and after.
    style: css({
      display: "block",
      width: "100%",
      height: "auto",
      ...(project.shape === "banner" && { ...bannerBox(bannerAspect), "object-fit": "cover" }),
    }),
  };
  return [
    `<script type="module" src="${escapeHtml(addresses.script)}"></script>`,
    "<furiko-scene",
    `  ${markup(attributes).join("\n  ")}>`,
    `  <img ${markup(image).join(" ")}>`,
    "</furiko-scene>",
  ].join("\n");
}

/**
 * @param {Project} project
 * @param {Solution} solution
 * @param {number} bannerAspect
 */
export function writeIframe(project, solution, bannerAspect) {
  const { script, photo, logo } = addressesOf(project);
  const folder = script.slice(0, script.lastIndexOf("/") + 1);
  const pictures = { photo: seenFrom(folder, photo), logo: logo && seenFrom(folder, logo) };
  const hash = new URLSearchParams({
    ...sceneAttributes(project, solution, pictures),
    ...project.styles,
  });
  const { width, height } = solution.photo;
  const box =
    project.shape === "banner"
      ? bannerBox(bannerAspect)
      : { "aspect-ratio": `${width} / ${height}` };
  const attributes = {
    src: `${folder}embed.html#${hash}`,
    title: project.caption.trim() || "Furiko",
    width: String(width),
    height: String(height),
    style: css({ width: "100%", height: "auto", ...box, border: "0" }),
  };
  return `<iframe\n  ${markup(attributes).join("\n  ")}></iframe>`;
}

/**
 * A whole page round the tag.
 * @param {string} tag
 * @param {string} caption
 * @param {string} language
 */
export function writePage(tag, caption, language) {
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(caption.trim() || "Furiko")}</title>
<link rel="stylesheet" href="page.css">
</head>
<body>
<main>
${tag}
${caption.trim() && `<p>${escapeHtml(caption.trim())}</p>\n`}</main>
</body>
</html>
`;
}

/**
 * An address as a page in `folder` must write it, given both as the host page writes them.
 * @param {string} folder
 * @param {string} address
 */
function seenFrom(folder, address) {
  const parent = folder.replace(/[^/]+\/$/, "");
  const isAbsolute = /^([a-z][a-z\d+.-]*:|\/)/i.test(address);
  if (isAbsolute || folder === "") return address;
  return address.startsWith(parent)
    ? `../${address.slice(parent.length)}`
    : "../".repeat(folder.split("/").length - 1) + address;
}

/** @param {number} aspect */
const bannerBox = (aspect) => ({
  "aspect-ratio": formatNumber(aspect, 2),
  "min-height": `${BANNER_MIN_HEIGHT}px`,
});

/** @param {Record<string, string>} properties */
const css = (properties) =>
  Object.entries(properties)
    .map((entry) => entry.join(": "))
    .join("; ");

/** @param {Record<string, string>} attributes */
const markup = (attributes) =>
  Object.entries(attributes).map(([name, value]) => `${name}="${escapeHtml(value)}"`);
