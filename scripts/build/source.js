// The source that the site was built from, as a zip that the site links to.
import fs from "node:fs";
import path from "node:path";
import { zipSync } from "fflate";
import { DIST, ROOT } from "./paths.js";

export const SOURCE_FILE = "furiko-source.zip";

/** Named, so that nothing else that lies in a checkout is published. */
const FOLDERS = [".ci", "assets", "cpp", "docs", "rigs", "scripts", "tests", "types", "web"];
const FILES = [
  ".clang-format",
  ".clang-tidy",
  ".gitignore",
  ".npmrc",
  ".prettierignore",
  ".prettierrc",
  "CHANGELOG.md",
  "CMakeLists.txt",
  "LICENSE",
  "README.md",
  "eslint.config.js",
  "index.html",
  "package-lock.json",
  "package.json",
  "tsconfig.json",
];
const LITTER = /^(\.|node_modules$|__pycache__$)|~$/;

const UNIX = 3;
/** Fixed, so that the same source gives the same zip. */
const DATE = "2000-01-01T12:00:00";

/** @type {(folder: string) => string[]} */
const filesIn = (folder) =>
  fs.readdirSync(path.join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    const file = `${folder}/${entry.name}`;
    if (LITTER.test(entry.name) && !FILES.includes(entry.name)) return [];
    return entry.isDirectory() ? filesIn(file) : entry.isFile() ? [file] : [];
  });

export function buildSource() {
  const isThere = (/** @type {string} */ name) => fs.existsSync(path.join(ROOT, name));
  const entries = [...FILES.filter(isThere), ...FOLDERS.filter(isThere).flatMap(filesIn)]
    .sort()
    .map((file) => {
      const source = path.join(ROOT, file);
      const mode = fs.statSync(source).mode & 0o100 ? 0o100755 : 0o100644;
      return [`furiko/${file}`, [fs.readFileSync(source), { os: UNIX, attrs: mode << 16 }]];
    });
  fs.writeFileSync(
    path.join(DIST, SOURCE_FILE),
    zipSync(Object.fromEntries(entries), { mtime: DATE }),
  );
}
