// Installs the package as a user would, far from the checkout.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify, stripVTControlCharacters } from "node:util";
import { ROOT } from "../../scripts/build/paths.js";

export const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "furiko-package-")));

// `npm test` hands its own prefix and package down in npm_* variables.
const isInherited = (name) => /^npm_(package|lifecycle|command|config_(local_)?prefix)/i.test(name);
const ENVIRONMENT = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isInherited(name))),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_update_notifier: "false",
};

/** Resolves to a command's standard output, or rejects with its `code` and `stderr`. */
export async function run(cwd, [command, ...args], env = {}) {
  const options = { cwd, env: { ...ENVIRONMENT, ...env }, maxBuffer: 2 ** 26 };
  return (await promisify(execFile)(command, args, options)).stdout;
}

/** A git repository of the working tree as it is now, committed or not, with nothing built. */
export async function snapshotCheckout() {
  const folder = path.join(scratch, "checkout");
  const files = await run(ROOT, [
    "git",
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  ]);
  for (const file of files.split("\0")) {
    const source = path.join(ROOT, file);
    if (file && fs.existsSync(source)) fs.cpSync(source, path.join(folder, file));
  }
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  await run(folder, ["git", "init", "--quiet"]);
  await run(folder, ["git", "add", "--all"]);
  await run(folder, [
    "git",
    ...settings.flatMap((setting) => ["-c", setting]),
    "commit",
    "-qm",
    "Snapshot",
  ]);
  return folder;
}

export function emptyProject(name) {
  const folder = path.join(scratch, name);
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, "package.json"), '{ "private": true, "type": "module" }');
  return folder;
}

/** Starts one of a project's installed commands, and waits for it to print its address. */
export async function startCommand(cwd, [name, ...args]) {
  const program = path.join(cwd, "node_modules/.bin", name);
  const child = spawn(program, args, { cwd, env: ENVIRONMENT, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const url = await new Promise((resolve, reject) => {
    let printed = "";
    child.stdout.on("data", (chunk) => {
      printed += stripVTControlCharacters(String(chunk));
      const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(printed) ?? [];
      if (address) resolve(address);
    });
    exited.then(() => reject(new Error(`${name} stopped without an address: ${printed}`)), reject);
  });
  return { url, close: () => (child.kill(), exited) };
}
