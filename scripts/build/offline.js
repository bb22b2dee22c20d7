// dist/offline.html: the demo and the lessons in one file. A page from file:// may not import or
// fetch another file, so scripts, styles and pictures all lie inside it.
import fs from "node:fs";
import path from "node:path";
import { contentType } from "../cli/serve.js";
import { bundle } from "./bundle.js";
import { findPages } from "./pages.js";
import { DIST, ROOT } from "./paths.js";

const PAGES = ["home", "lessons"];

/** @param {string} file In dist/. */
const dataUrl = (file) =>
  `data:${contentType(file)};base64,${fs.readFileSync(path.join(DIST, file), "base64")}`;

/** @type {import("esbuild").Plugin} */
const offlineSite = {
  name: "offline-site",
  setup(build) {
    build.onResolve({ filter: /\/site\.js$/ }, ({ path: file, resolveDir }) =>
      path.join(resolveDir, file) === path.join(ROOT, "web/pages/common/site.js")
        ? { path: path.join(ROOT, "web/pages/offline/site.js") }
        : undefined,
    );
  },
};

/**
 * Runs last, and takes the package's entries and the pages' styles from dist/.
 * @param {string} notices
 */
export async function buildOffline(notices) {
  const { outputFiles = [] } = await bundle({
    entryPoints: ["web/pages/offline/main.js"],
    write: false,
    // Without tsconfig.json's paths, "furiko" means the built package.
    tsconfigRaw: {},
    plugins: [offlineSite],
  });

  /** @type {import("../../web/pages/offline/contents.js").Contents} */
  const contents = { pages: {}, assets: {}, notices };
  for (const { name, file, html } of findPages().filter(({ name }) => PAGES.includes(name))) {
    const css = fs.readFileSync(path.join(DIST, `pages/${name}.css`), "utf8");
    contents.pages[path.basename(file, ".html")] = { html, css };
  }
  for (const name of fs.readdirSync(path.join(DIST, "assets"))) {
    contents.assets[`assets/${name}`] = dataUrl(`assets/${name}`);
  }

  // Inside a script element, these two would end it or change how its end is found.
  const script = outputFiles[0].text.replace(/<(?=!--|\/script)/gi, "\\x3c");
  const json = JSON.stringify(contents).replaceAll("<", "\\u003c");
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Furiko</title>
<link rel="icon" href="${dataUrl("assets/icon.svg")}">
<script type="application/json" id="contents">${json}</script>
<script type="module">${script}</script>
<body><noscript>Furiko needs JavaScript.</noscript></body>
</html>
`;
  fs.writeFileSync(path.join(DIST, "offline.html"), html);
}
