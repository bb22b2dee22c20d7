import { ensurePackages } from "../toolchain/packages.js";
import { buildEngine } from "./engine.js";

/** From a bare clone to dist/. */
export async function buildAll() {
  if (process.platform === "win32") {
    throw new Error(
      'Furiko is built with Linux tools, so on Windows it needs WSL. Run "wsl --install" once, ' +
        "and then clone and run this inside WSL. A packed furiko-*.tgz needs no build.",
    );
  }
  const [major, minor] = process.versions.node.split(".").map(Number);
  // Older releases cannot start TypeScript's compiler.
  if (major < 20 || (major === 20 && minor < 10)) {
    throw new Error(
      `Building Furiko needs a newer Node than ${process.version}: use 20.19 or later.`,
    );
  }
  ensurePackages();
  buildEngine();
  // Imported late, since it needs the packages.
  const { buildWeb } = await import("./web.js");
  await buildWeb();
}
