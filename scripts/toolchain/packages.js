import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../build/paths.js";
import { run, say } from "./process.js";

/** @param {string} folder */
const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** Installs the pinned npm packages, unless each is there already. */
export function ensurePackages() {
  const { dependencies, devDependencies } = manifestIn(ROOT);
  const isInstalled = Object.entries({ ...dependencies, ...devDependencies }).every(
    ([name, version]) => {
      const folder = join(ROOT, "node_modules", name);
      return existsSync(folder) && manifestIn(folder).version === version;
    },
  );
  if (isInstalled) return;
  say("installing the npm packages of package-lock.json into node_modules");
  run("npm", [
    "ci",
    "--include=dev",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
  ]);
}
