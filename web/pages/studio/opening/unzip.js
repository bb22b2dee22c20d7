// The one zip reader. A zip becomes the folder that it would unpack to.
import { BlobReader, BlobWriter, ZipReader } from "@zip.js/zip.js/lib/zip-core-native.js";
import { InputError } from "furiko/camera";
import { decodeFileNames } from "furiko/text";
import { CAD, checkFileCount, isClutter } from "./brought.js";

/** @import { Brought } from "./brought.js" */

const MEGABYTES = { packed: 500, unpacked: 1000 };

/** @param {import("@zip.js/zip.js").Entry[]} entries */
async function pathsOf(entries) {
  const legacy = entries.filter((entry) => !entry.filenameUTF8 && /[^ -~]/.test(entry.filename));
  const names =
    legacy.length > 0 ? await decodeFileNames(legacy.map(({ rawFilename }) => rawFilename)) : [];
  const decoded = new Map(legacy.map((entry, i) => [entry, names[i]]));
  return entries
    .map((entry) => decoded.get(entry) ?? entry.filename)
    .map((name) => name.replaceAll("\\", "/").replace(/^(\.?\/)+/, ""));
}

/** @type {(name: string, bytes: number, limit: number) => void} */
function checkSize(name, bytes, limit) {
  if (bytes > limit * 2 ** 20) throw new InputError("model-too-large", undefined, { name, limit });
}

/**
 * @param {File} zip
 * @param {AbortSignal} [signal]
 * @param {(share: number) => void} [onProgress]
 * @returns {Promise<Brought[]>}
 */
export async function unzip(zip, signal, onProgress) {
  checkSize(zip.name, zip.size, MEGABYTES.packed);
  // The policy bars the library's workers. Nothing is written to disk, so any name is safe.
  const reader = new ZipReader(new BlobReader(zip), { useWebWorkers: false, checkSignature: true });
  const entries = await reader.getEntries({ filenameValidation: "tolerant" }).catch(() => {
    throw new InputError("cut-off");
  });
  const wanted = (await pathsOf(entries))
    .map((path, i) => ({ path, entry: entries[i] }))
    .filter(({ path }) => /[^/]$/.test(path) && !isClutter(path));
  checkFileCount(wanted.length);
  const sizes = wanted.map(({ path, entry }) => (CAD.test(path) ? 0 : entry.uncompressedSize));
  checkSize(
    zip.name,
    sizes.reduce((sum, size) => sum + size, 0),
    MEGABYTES.unpacked,
  );

  const folder = zip.name.replace(/\.zip$/i, "");
  /** @type {Brought[]} */
  const files = [];
  for (const [i, { path, entry }] of wanted.entries()) {
    onProgress?.(i / wanted.length);
    const data =
      entry.directory || sizes[i] === 0
        ? ""
        : await entry.getData(new BlobWriter(), { signal }).catch(() => {
            throw new InputError(signal?.aborted ? "cancelled" : "zip-unreadable");
          });
    files.push({ path: `${folder}/${path}`, file: new File([data], path.replace(/.*\//, "")) });
  }
  return files;
}
