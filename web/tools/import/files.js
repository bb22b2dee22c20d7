// Finds what a model refers to. Its paths were written on another computer, so they often match
// no folder here.
import { checkCount, IMPORT_LIMITS } from "./limits.js";
import { listed, quote } from "./notes.js";
import { readXml } from "./xml.js";

/** @import { Notes } from "./notes.js" */

/** @typedef {Uint8Array | ArrayBuffer | string} FileContent */

/**
 * A Map will do. `keys` is asked only for a file that is not where the model says.
 * @typedef {object} FileSource
 * @property {(path: string) => FileContent | undefined} get
 * @property {() => Iterable<string>} keys
 */

/** @typedef {{ path: string, bytes: Uint8Array }} FoundFile */

/** With forward slashes, and no "." or ".." inside. @param {string} path */
function normalised(path) {
  /** @type {string[]} */
  const kept = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === ".." && kept.length && kept.at(-1) !== "..") kept.pop();
    else if (part && part !== ".") kept.push(part);
  }
  return (/^[/\\]{0,2}/.exec(path)?.[0].replaceAll("\\", "/") ?? "") + kept.join("/");
}

/** @type {(folder: string, path: string) => string} */
export const joined = (folder, path) =>
  normalised(!folder || /^([/\\]|[a-z]:)/i.test(path) ? path : `${folder}/${path}`);

/** @param {string} path */
export const folderOf = (path) => joined(path, "..");

/** @param {string} path */
export const fileName = (path) => path.split(/[/\\]/).at(-1) ?? "";

/** Without its extension. @param {string} path */
export const fileStem = (path) => fileName(path).replace(/\.[^.]*$/, "");

/** @param {string} path */
const foldedParts = (path) => normalised(path).normalize().toLowerCase().split("/");

/** @type {(a: string[], b: string[]) => number} */
const sharedStart = (a, b) => [...a, null].findIndex((part, i) => part !== b[i]);

/** @param {string} reference */
function unescaped(reference) {
  try {
    return decodeURIComponent(reference);
  } catch {
    return reference;
  }
}

/**
 * Where a reference may plainly point. A package is looked for in the folders above the model.
 * @param {string} reference
 * @param {string[]} folders
 */
function plainPlaces(reference, folders) {
  const path = reference.replace(/^file:\/\/(\/(?=[a-z]:))?/i, "");
  const [, name, rest] = /^(?:package:\/\/|model:\/\/|\$\(find )([^/)]*)\)?\/(.*)/.exec(path) ?? [];
  if (rest === undefined) return folders.map((folder) => joined(folder, path));
  const above = [0, 1, 2, 3, 4].map((levels) => joined(folders[0], "../../".repeat(levels)));
  return [
    ...above.map((folder) => joined(folder, `${name}/${rest}`)),
    ...above.slice(0, 2).map((folder) => joined(folder, rest)),
  ];
}

export class ModelFiles {
  /** @type {FileSource} */
  #source;
  #notes;
  /** @type {string[] | undefined} */
  #paths;
  #spent = { files: 0, xmlBytes: 0, meshBytes: 0 };

  /**
   * @param {Record<string, FileContent> | FileSource} files
   * @param {Notes} notes
   */
  constructor(files, notes) {
    this.#notes = notes;
    const isSource = typeof files.get === "function";
    const entries = files instanceof Map ? [...files] : isSource ? null : Object.entries(files);
    this.#source = entries
      ? new Map(entries.map(([path, content]) => [normalised(path), content]))
      : /** @type {FileSource} */ (files);
  }

  /** @type {(path: string) => FoundFile | undefined} */
  #at(path) {
    const content = this.#source.get(path);
    if (content === undefined) return undefined;
    if (typeof content === "string") return { path, bytes: new TextEncoder().encode(content) };
    if (content instanceof ArrayBuffer) return { path, bytes: new Uint8Array(content) };
    if (!ArrayBuffer.isView(content)) throw new Error(`files[${quote(path)}] must be bytes.`);
    return { path, bytes: new Uint8Array(content.buffer, content.byteOffset, content.byteLength) };
  }

  /**
   * The file of this name, in any letter case, whose path ends most alike and then lies nearest.
   * @param {string} reference
   * @param {string} folder
   */
  #alike(reference, folder) {
    const [ending, home] = [foldedParts(reference).reverse(), foldedParts(folder)];
    const scored = (this.#paths ??= [...this.#source.keys()]).flatMap((path) => {
      const parts = foldedParts(path);
      const nearness = sharedStart(parts, home);
      const likeness = sharedStart(parts.reverse(), ending);
      return likeness ? { path, score: 1000 * likeness + nearness } : [];
    });
    const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
    const found = scored.flatMap(({ path, score }) => (score === best && this.#at(path)) || []);
    const isAsFirst = (/** @type {FoundFile} */ { bytes }) =>
      bytes.length === found[0].bytes.length && found[0].bytes.every((b, i) => b === bytes[i]);
    if (found.slice(1).every(isAsFirst)) return found.at(0);
    const paths = listed(found.map(({ path }) => quote(path)));
    throw new Error(`${quote(reference)} could be any of ${paths}. Mend its path in the model.`);
  }

  /**
   * @param {string} reference As the model has it.
   * @param {string[]} folders What a relative path may start from, the likeliest first.
   * @returns {FoundFile | undefined}
   */
  #find(reference, folders) {
    const spellings = [...new Set([reference.trim(), unescaped(reference.trim())])];
    for (const path of spellings.flatMap((spelling) => plainPlaces(spelling, folders))) {
      const file = this.#at(path);
      if (!file) continue;
      if (/^(package:|model:|\$\(find|file:..\$)/.test(reference)) {
        this.#notes.add("Packages were looked for around the model", quote(reference));
      }
      return file;
    }
    const file = this.#alike(spellings[0], folders[0]) ?? this.#alike(unescaped(reference), "");
    if (file) {
      // The end of the path is enough, and keeps the author's own folders out of the rig file.
      const ending = file.path.split("/").slice(-2).join("/");
      const guess = `${quote(reference)} as ${quote(ending)}`;
      this.#notes.add("Files that are not where the model says were found by name", guess);
    }
    return file;
  }

  /** @type {(kind: "xmlBytes" | "meshBytes", file: FoundFile) => void} */
  #spend(kind, { path, bytes }) {
    checkCount("files", (this.#spent.files += 1));
    if ((this.#spent[kind] += bytes.length) <= IMPORT_LIMITS[kind]) return;
    const limit = `${IMPORT_LIMITS[kind] / 1e6} MB of ${kind === "xmlBytes" ? "XML" : "meshes"}`;
    throw new Error(`With ${quote(path)} the model is too large: the limit is ${limit}.`);
  }

  /** @param {FoundFile} file */
  #parse(file) {
    this.#spend("xmlBytes", file);
    return readXml(file.bytes, file.path);
  }

  /** @param {string} entry */
  model(entry) {
    const file = this.#at(normalised(entry));
    if (file) return this.#parse(file);
    const paths = listed([...this.#source.keys()].map(quote)) || "none";
    throw new Error(`${quote(entry)} is not among the files, which are ${paths}.`);
  }

  /** @type {(reference: string, folders: string[]) => import("./xml.js").Tag | undefined} */
  xml(reference, folders) {
    const file = this.#find(reference, folders);
    return file && this.#parse(file);
  }

  /** @type {(reference: string, folders: string[]) => FoundFile | undefined} */
  mesh(reference, folders) {
    const file = this.#find(reference, folders);
    if (!file) return undefined;
    this.#spend("meshBytes", file);
    if (new TextDecoder().decode(file.bytes.subarray(0, 40)).includes("git-lfs.github.com")) {
      throw new Error(`${quote(file.path)} is a Git LFS pointer, not a mesh. Run "git lfs pull".`);
    }
    return file;
  }
}
