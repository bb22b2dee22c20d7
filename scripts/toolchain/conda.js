import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, findProgram, run, say } from "./process.js";

/**
 * The folder that holds these conda-forge packages, installed on first use. It is never activated.
 * @param {string[]} packages Each as name=version.
 */
export function condaPrefix(...packages) {
  const prefix = join(cacheFolder, "conda", packages[0].replace("=", "-"));
  const receipt = join(prefix, ".furiko-installed");
  if (existsSync(receipt)) return prefix;

  const client = findProgram("micromamba", "mamba", "conda");
  if (!client) throw new Error("no micromamba, mamba or conda is on PATH");
  say(`installing ${packages.join(", ")} from conda-forge into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  run(client, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...packages]);
  writeFileSync(receipt, packages.join("\n"));
  return prefix;
}
