// A second pass over what homepages load. Terser is slow, but its output is 3 % smaller under gzip.
import fs from "node:fs";
import path from "node:path";
import { minify } from "terser";
import { DIST } from "./paths.js";

/** @param {string} file A module in dist/, which is rewritten. */
export async function shrink(file) {
  const target = path.join(DIST, file);
  const { code = "" } = await minify(fs.readFileSync(target, "utf8"), {
    module: true,
    ecma: 2020,
    compress: { passes: 2 },
    // Node prints the whole line of an uncaught error.
    format: { comments: /^!/, max_line_len: file === "furiko.js" ? false : 500 },
  });
  fs.writeFileSync(target, code);
}
