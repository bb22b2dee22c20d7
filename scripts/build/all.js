import { ensurePackages } from "../toolchain/packages.js";
import { buildEngine } from "./engine.js";

/** From a bare clone to dist/. */
export async function buildAll() {
  ensurePackages();
  buildEngine();
  // Imported late, since it needs the packages.
  const { buildWeb } = await import("./web.js");
  await buildWeb();
}
