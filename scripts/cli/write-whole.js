// Writing that a full disk cannot leave half done.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

/** @type {Record<string, string>} */
const CAUSES = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "it is larger than this system allows",
  EACCES: "permission is denied",
  EROFS: "the disk is read-only",
};

/**
 * Writes every file under a temporary name, and gives them their own names once all are whole.
 * A file that is replaced keeps its permissions.
 * @param {{ destination: string, bytes: Uint8Array | string }[]} files
 */
export function writeWhole(files) {
  const suffix = `.furiko-${randomBytes(4).toString("hex")}.tmp`;
  let current = "";
  let replaced = 0;
  try {
    for (const { destination, bytes } of files) {
      current = destination;
      fs.mkdirSync(path.dirname(destination), { recursive: true });
      fs.writeFileSync(destination + suffix, bytes, { flag: "wx" });
      const earlier = fs.statSync(destination, { throwIfNoEntry: false });
      if (earlier) fs.chmodSync(destination + suffix, earlier.mode);
    }
    for (const { destination } of files) {
      current = destination;
      fs.renameSync(destination + suffix, destination);
      replaced += 1;
    }
  } catch (error) {
    for (const { destination } of files) {
      if (fs.existsSync(destination + suffix)) fs.rmSync(destination + suffix);
    }
    const { code = "", message } = /** @type {NodeJS.ErrnoException} */ (error);
    const outcome = replaced ? "Run the command again to finish" : "No file was changed";
    throw new Error(`Cannot write ${current}: ${CAUSES[code] ?? message}. ${outcome}.`, {
      cause: error,
    });
  }
}
