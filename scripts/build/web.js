// Bundles web/ into dist/. Logs go to standard error, which leaves `npm pack --json` intact.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { bundle, linkEntries } from "./bundle.js";
import { DIST, ENTRIES, ROOT } from "./paths.js";

/** @param {string} file A path from the project's root. */
const exists = (file) => fs.existsSync(path.join(ROOT, file));

/** @param {import("esbuild").Metafile} metafile */
const outputsOf = ({ outputs }) => Object.keys(outputs).map((file) => file.replace(/^dist\//, ""));

/** @param {(typeof ENTRIES)[number]} entry */
async function buildEntry({ source, name }) {
  const { metafile } = await bundle({
    entryPoints: { [name]: source },
    splitting: true,
    chunkNames: `${name}-[name]-[hash]`,
    plugins: [linkEntries("./")],
  });
  return metafile;
}

async function buildPages() {
  /** @type {{ in: string, out: string }[]} */
  const entryPoints = [];
  for (const name of fs.readdirSync(path.join(ROOT, "web/pages"))) {
    const isHome = name === "home";
    const html = isHome ? "index.html" : `web/pages/${name}/${name}.html`;
    if (!exists(html)) continue;
    // The top index.html points into dist/, so that it also works when the checkout is served.
    const text = fs.readFileSync(path.join(ROOT, html), "utf8");
    fs.writeFileSync(
      path.join(DIST, path.basename(html)),
      isHome ? text.replaceAll('="dist/', '="') : text,
    );
    for (const file of ["main.js", "style.css"]) {
      const source = `web/pages/${name}/${file}`;
      if (exists(source)) entryPoints.push({ in: source, out: `pages/${name}` });
    }
  }
  const { metafile } = await bundle({
    entryPoints,
    splitting: true,
    chunkNames: "pages/[name]-[hash]",
    plugins: [linkEntries("../")],
  });
  return metafile;
}

export async function buildWeb() {
  fs.rmSync(DIST, { recursive: true, force: true });
  fs.cpSync(path.join(ROOT, "assets"), path.join(DIST, "assets"), { recursive: true });

  /** @type {Record<string, string[]>} */
  const files = {};
  for (const entry of ENTRIES.filter(({ source }) => exists(source))) {
    files[entry.name] = outputsOf(await buildEntry(entry));
  }
  await buildPages();

  // What a site has to host for each entry; the studio's zip and `furiko copy` read it.
  const hosted = {
    element: [...(files.furiko ?? []), ...(files.engine ?? [])],
    camera: files.camera ?? [],
  };
  fs.writeFileSync(path.join(DIST, "files.json"), `${JSON.stringify(hosted, null, 2)}\n`);
  console.error("Built dist/");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildWeb();
