// The markup that a webmaster pastes. Whatever came from the user is escaped here.
import { translate } from "../messages/index.js";
import { attachmentsOf } from "./attachments.js";
import { sceneAttributes } from "./attributes.js";
import { SCRIPT_FOLDER, SHEET_NAME, stampOf, stamped } from "./names.js";
import { writeMotors } from "./motors.js";
import { formatNumber } from "./format.js";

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

/** @param {string} address */
const asFolder = (address) => address.trim().replace(/([^/])$/, "$1/");

/**
 * Where the site will have each file.
 * @param {Partial<Project> & Pick<Project, "folder" | "addresses" | "photo">} project
 * @returns {Record<string, string>} By attribute, and the `script`.
 */
export function addressesOf(project) {
  const { folder, addresses, photo } = project;
  const files = [
    { attribute: "script", name: `${SCRIPT_FOLDER}furiko.js` },
    { attribute: "photo", name: photo?.name },
    ...attachmentsOf(project),
  ];
  return Object.fromEntries(
    files.map(({ attribute, name }) => [
      attribute,
      addresses[attribute] ?? asFolder(folder) + name,
    ]),
  );
}

/**
 * It has no `style` attribute, which a strict Content-Security-Policy would block.
 * @param {Project} project
 * @param {Solution} solution
 * @param {number} bannerAspect Width over height, used if the project's shape is a banner.
 */
export function writeTag(project, solution, bannerAspect) {
  const addresses = addressesOf(project);
  const style = styleOf(project, bannerAspect);
  const attributes = {
    ...sceneAttributes(project, solution, addresses),
    ...(style && { "data-style": style }),
    ...notesOf(project),
  };
  const image = {
    src: addresses.photo,
    width: String(solution.photo.width),
    height: String(solution.photo.height),
    alt: project.alt.trim() || usualAlt(project),
  };
  const sheets = [
    `${folderOf(addresses.script)}furiko.css`,
    ...(style ? [asFolder(project.folder) + sheetName(project, bannerAspect)] : []),
  ];
  return [
    ...sheets.map((address) => `<link rel="stylesheet" href="${escapeHtml(address)}">`),
    `<script type="module" src="${escapeHtml(addresses.script)}"></script>`,
    "<furiko-scene",
    `  ${markup(attributes).join("\n  ")}>`,
    `  <img ${markup(image).join(" ")}>`,
    "</furiko-scene>",
  ].join("\n");
}

/**
 * The tag's colours and banner, or "" where it has neither. The tag's `data-style` selects them, so
 * that two scenes can share a page, and carries them back to the studio.
 * @param {Project} project
 * @param {number} bannerAspect
 */
export function writeSheet(project, bannerAspect) {
  const style = styleOf(project, bannerAspect);
  if (!style) return "";
  const scene = `furiko-scene[data-style="${style}"]`;
  const colours = css(project.styles);
  // The image gives the element its size, before the script arrives and after.
  const banner = css({ width: "100%", ...bannerBox(bannerAspect), "object-fit": "cover" });
  return (
    (colours && `${scene} {\n  ${colours};\n}\n`) +
    (project.shape === "banner" ? `${scene} img {\n  ${banner};\n}\n` : "")
  );
}

/** @param {Pick<Project, "styles" | "shape">} project */
export const lookOf = ({ styles, shape }) => JSON.stringify([styles, shape]);

/** @type {(project: Project, bannerAspect: number) => string} */
export const sheetName = (project, bannerAspect) =>
  lookOf(project) === project.unstampedLook
    ? SHEET_NAME
    : stamped(SHEET_NAME, stampOf(styleOf(project, bannerAspect)));

/** @type {(project: Project, bannerAspect: number) => string} */
const styleOf = ({ styles, shape }, bannerAspect) =>
  css({ ...styles, ...(shape === "banner" && bannerBox(bannerAspect)) }).replace(/\s+/g, " ");

/** @param {string} address Of a file. */
export const folderOf = (address) => address.replace(/[^/?#]*([?#].*)?$/s, "");

/**
 * @param {Project} project
 * @param {Solution} solution
 * @param {number} bannerAspect
 */
export function writeIframe(project, solution, bannerAspect) {
  const { script, ...files } = addressesOf(project);
  const folder = folderOf(script);
  const addresses = Object.entries(files).map(([name, file]) => [name, seenFrom(folder, file)]);
  const hash = new URLSearchParams({
    ...sceneAttributes(project, solution, Object.fromEntries(addresses)),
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
    ...notesOf(project),
  };
  return `<iframe\n  ${markup(attributes).join("\n  ")}></iframe>`;
}

/**
 * A whole page round the tag.
 * @param {string} tag
 * @param {string} caption
 * @param {string} language
 * @param {string} sheet The name of its style sheet.
 */
export function writePage(tag, caption, language, sheet) {
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(caption.trim() || "Furiko")}</title>
<link rel="stylesheet" href="${sheet}">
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

/** Where the user has not described the photo. @param {Project} project */
export const usualAlt = ({ caption }) => caption.trim() || translate("publish.usual-alt");

/**
 * What only the studio reads, when the code is pasted back.
 * @param {Project} project
 */
function notesOf({ size, tableHeight, photo, designs, rig }) {
  const motors = designs[rig]?.motors ?? [];
  return {
    ...(size !== 1 && { "data-size": String(size) }),
    ...(tableHeight > 0 && { "data-table": String(tableHeight) }),
    ...(motors.some(({ by }) => by === "dc") && { "data-motors": writeMotors(motors) }),
    ...(photo?.fingerprint && { "data-fingerprint": photo.fingerprint }),
  };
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
