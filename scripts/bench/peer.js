import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../build/paths.js";
import { condaPrefix } from "../toolchain/conda.js";

/**
 * Runs one of this folder's Python scripts on one thread, in a scratch folder. Both speak JSON.
 * @param {string} condaPackage As name=version.
 * @param {string} script
 * @param {object} problem
 * @returns {any}
 */
export function askPeer(condaPackage, script, problem) {
  const python = join(condaPrefix(condaPackage), "bin", "python");
  const folder = mkdtempSync(join(tmpdir(), "furiko-peer-"));
  try {
    const output = execFileSync(python, ["-B", join(ROOT, "scripts", "bench", script)], {
      cwd: folder,
      input: JSON.stringify(problem),
      env: { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" },
      encoding: "utf8",
    });
    return JSON.parse(output);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
