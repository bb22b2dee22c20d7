// `node deflate.js FILE` writes FILE.deflate; CMake runs it on each WebAssembly module. Zopfli's
// output is 5 % smaller than what a server's gzip makes of the same bytes.
import fs from "node:fs";
import { deflateAsync } from "@gfx/zopfli";

const file = process.argv[2];
// More iterations gain a thousandth.
fs.writeFileSync(
  `${file}.deflate`,
  await deflateAsync(fs.readFileSync(file), { numiterations: 1 }),
);
