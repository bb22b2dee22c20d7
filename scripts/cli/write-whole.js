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
  EBUSY: "another program has it open",
  EPERM: "permission is denied, or another program has it open",
  EROFS: "the disk is read-only",
};

/**
 * Writes every file under a temporary name, and gives them their own names once all are whole.
 * A file that is replaced keeps its permissions, unless `mode` gives others.
 * @param {{ destination: string, bytes: Uint8Array | string, mode?: number }[]} files
 */
export function writeWhole(files) {
  const suffix = `.furiko-${randomBytes(4).toString("hex")}.tmp`;
  let current = "";
  let replaced = 0;
  try {
    for (const { destination, bytes, mode: given } of files) {
      current = destination;
      fs.mkdirSync(path.dirname(destination), { recursive: true });
      const mode = given ?? fs.statSync(destination, { throwIfNoEntry: false })?.mode;
      fs.writeFileSync(destination + suffix, bytes, { flag: "wx", mode });
      // The umask may have taken some away.
      if (mode) fs.chmodSync(destination + suffix, mode);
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
