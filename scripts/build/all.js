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
  ensurePackages();
  buildEngine();
  // Imported late, since it needs the packages.
  const { buildWeb } = await import("./web.js");
  await buildWeb();
}
