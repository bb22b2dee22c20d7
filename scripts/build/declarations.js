// dist/types/: declarations made from the source's JSDoc, with those of types/ beside them.
import fs from "node:fs";
import path from "node:path";
import { run } from "../toolchain/process.js";
import { DIST, ROOT } from "./paths.js";

export async function buildDeclarations() {
  run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "types"]);
  const folder = path.join(DIST, "types");
  for (const file of ["index.d.ts", "react.d.ts"]) {
    fs.copyFileSync(path.join(ROOT, "types", file), path.join(folder, file));
  }
  // Not at the top: it imports the built engine.
  const { ATTRIBUTES } = await import("../../web/element/attributes.js");
  const names = ATTRIBUTES.map((name) => JSON.stringify(name)).join(" | ");
  fs.writeFileSync(
    path.join(folder, "attribute-names.d.ts"),
    `export type AttributeName = ${names};\n`,
  );
}
