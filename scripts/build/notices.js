// The licence notices that must travel with the bundles.
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./paths.js";

export const NOTICES_FILE = "furiko-licences.txt";

/** @param {string[]} names A path from the project's root. */
const read = (...names) =>
  fs
    .readFileSync(path.join(ROOT, ...names), "utf8")
    .replaceAll("\r\n", "\n")
    .trim();

/** Compiled into the WebAssembly, so that no bundler sees them. */
const inEngine = () => [
  [
    "Eigen (MPL-2.0)",
    "Used unmodified, under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\n" +
      "Its source code is at https://gitlab.com/libeigen/eigen",
  ],
  ["Emscripten's runtime (MIT or NCSA)", read("scripts/build/licences/emscripten.txt")],
  ["musl (MIT)", read("scripts/build/licences/musl.txt")],
  [
    "libc++ and libc++abi (Apache-2.0 WITH LLVM-exception)",
    "Part of the LLVM Project: https://llvm.org/LICENSE.txt",
  ],
];

/** @param {string} name An npm package. */
function packageNotice(name) {
  const { version, license, repository } = JSON.parse(read("node_modules", name, "package.json"));
  const file = fs
    .readdirSync(path.join(ROOT, "node_modules", name))
    .find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
  const source = `Source code: ${repository?.url ?? repository}`;
  return [`${name} ${version} (${license})`, `${source}\n\n${read("node_modules", name, file)}`];
}

/**
 * The text of Furiko's licence, and of those of everything in these bundles.
 * @param {import("esbuild").Metafile[]} metafiles
 */
export function noticesFor(metafiles) {
  const packages = metafiles
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((file) => /node_modules\/((@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []);
  return [
    ["Furiko (MIT)", read("LICENSE")],
    ...[...new Set(packages)].sort().map(packageNotice),
    ...inEngine(),
  ]
    .map(([title, text]) => `${title}\n${"=".repeat(title.length)}\n\n${text}\n`)
    .join("\n\n");
}
