import fs from "node:fs";
import path from "node:path";
import { bundle, linkEntries } from "./bundle.js";
import { buildMujoco, importerWithMujoco } from "./mujoco.js";
import { DIST, ROOT } from "./paths.js";

/**
 * Every folder of web/pages/ that holds a page: its name, its file in dist/, and its HTML.
 * The top index.html points into dist/, so that it also works when the checkout is served.
 */
export function findPages() {
  return fs.readdirSync(path.join(ROOT, "web/pages")).flatMap((name) => {
    const source = name === "home" ? "index.html" : `web/pages/${name}/${name}.html`;
    if (!fs.existsSync(path.join(ROOT, source))) return [];
    const html = fs.readFileSync(path.join(ROOT, source), "utf8").replaceAll('="dist/', '="');
    return { name, file: path.basename(source), html };
  });
}

export async function buildPages() {
  const pages = findPages();
  for (const { file, html } of pages) fs.writeFileSync(path.join(DIST, file), html);
  const { metafile } = await bundle({
    entryPoints: pages.flatMap(({ name }) =>
      ["main.js", "style.css"].map((file) => ({
        in: `web/pages/${name}/${file}`,
        out: `pages/${name}`,
      })),
    ),
    splitting: true,
    chunkNames: "pages/[name]-[hash]",
    plugins: [linkEntries("../")],
  });
  return metafile;
}

/** By itself, so that no chunk of a page, which may need a document, is shared with it. */
export async function buildStudioWorker() {
  buildMujoco();
  const { metafile } = await bundle({
    entryPoints: { "pages/studio-worker": "web/pages/studio/worker.js" },
    splitting: true,
    chunkNames: "pages/studio-worker-[name]-[hash]",
    plugins: [importerWithMujoco, linkEntries("../")],
  });
  return metafile;
}
