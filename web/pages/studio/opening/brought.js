// Files with the paths that they had in a dropped or chosen folder.
import { InputError } from "furiko/camera";

/** @typedef {{ path: string, file: File }} Brought */

/** A ROS workspace has a few thousand; more is a home folder, dropped by mistake. */
const MAX_FILES = 20_000;

/** What macOS, Git and the like put beside a user's files. @param {string} path */
export const isClutter = (path) => /(^|\/)(\.[^/.]|__MACOSX(\/|$)|node_modules\/)/.test(path);

/** These hold shapes and no joints. They are never read, and get a message that says so. */
export const CAD = /\.(ste?p|ige?s|sld(asm|prt)|f3[dz]|iam|ipt|fcstd|x_t|3mf|ply|fbx|blend)$/i;

/** @param {Blob} blob */
export async function bytesOf(blob) {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    throw new InputError("unreadable");
  }
}

/**
 * Names the file in whatever goes wrong with it.
 * @template T
 * @param {{ name: string }} file
 * @param {() => Promise<T>} act
 */
export const blaming = ({ name }, act) =>
  act().catch((error) =>
    Promise.reject(Object.assign(error, { aboutFile: error.aboutFile ?? name })),
  );

/** @param {number} count */
export function checkFileCount(count) {
  if (count > MAX_FILES)
    throw new InputError("model-too-many-files", undefined, { limit: MAX_FILES });
}

/** @type {(files: File[]) => Brought[]} */
export const withPaths = (files) =>
  files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));

/**
 * Call it during the event, after which the browser takes the files away.
 * @param {DataTransfer} dataTransfer
 * @returns {() => Promise<Brought[]>}
 */
export function droppedFiles({ items, files }) {
  const loose = withPaths([...files]);
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry?.() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return async () => loose;
  return () =>
    filesBelow(entries).catch((error) => {
      throw error instanceof InputError ? error : new InputError("unreadable");
    });
}

/** @param {FileSystemEntry[]} roots */
async function filesBelow(roots) {
  const entries = [...roots];
  /** @type {Brought[]} */
  const found = [];
  for (const entry of entries) {
    if (!entry.isDirectory) continue;
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {() => Promise<FileSystemEntry[]>} A hundred at a time. */
    const readMore = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let more = await readMore(); more.length > 0; more = await readMore()) {
      entries.push(...more.filter(({ name }) => !isClutter(name)));
      checkFileCount(entries.length);
    }
  }
  for (const entry of entries.filter(({ isFile }) => isFile)) {
    // A link that leads nowhere is as good as absent.
    const file = await new Promise((resolve) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, () => resolve(null)),
    );
    if (file) found.push({ path: entry.fullPath.slice(1), file });
  }
  return found;
}
