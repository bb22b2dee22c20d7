// Finds what a model refers to. Its paths were written on another computer, so they often match
// no folder here.
import { checkCount, IMPORT_LIMITS } from "./limits.js";
import { listed, quote } from "./notes.js";
import { Packages } from "./packages.js";
import {
  fileName,
  fitting,
  foldedParts,
  folderOf,
  joined,
  normalised,
  packageOf,
  plainPlaces,
  sharedStart,
  unescaped,
} from "./paths.js";
import { decodeModelText } from "./text.js";
import { readXml } from "./xml.js";

/** @import { Notes } from "./notes.js" */

/** @typedef {Uint8Array | ArrayBuffer | string} FileContent */

/**
 * A Map will do. The optional parts are for a source that holds more than the model, such as a disk.
 * @typedef {object} FileSource
 * @property {(path: string) => FileContent | undefined} get
 * @property {(folder?: string) => Iterable<string>} keys The paths among which a file is looked for
 *   by name. If a package's folder is given, only the paths in it matter.
 * @property {() => Iterable<string>} [manifests] Each package.xml and model.config that the model may
 *   name. By default those among `keys`.
 * @property {(path: string) => boolean} [mayInclude] Whether xacro or SDF may include this file.
 */

/** @typedef {{ path: string, bytes: Uint8Array }} FoundFile */

export class ModelFiles {
  /** @type {FileSource} */
  #source;
  #notes;
  #packages;
  /** @type {Map<string | undefined, string[]>} By package's folder. */
  #paths = new Map();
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
    this.#packages = new Packages(
      () => this.#source.manifests?.() ?? this.paths(),
      (path) => this.at(path)?.bytes,
    );
  }

  /** @param {string} [folder] A package's, to keep to. */
  paths(folder) {
    const paths =
      this.#paths.get(folder) ??
      [...this.#source.keys(folder)].filter((path) => !folder || path.startsWith(`${folder}/`));
    this.#paths.set(folder, paths);
    return paths;
  }

  /** @type {(path: string) => FoundFile | undefined} */
  at(path) {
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
   * @param {string[]} candidates
   */
  #alike(reference, folder, candidates) {
    const [ending, home] = [foldedParts(reference).reverse(), foldedParts(folder)];
    const scored = candidates.flatMap((path) => {
      const parts = foldedParts(path);
      const nearness = sharedStart(parts, home);
      const likeness = sharedStart(parts.reverse(), ending);
      return likeness ? { path, score: 1000 * likeness + nearness } : [];
    });
    const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
    const found = scored.flatMap(({ path, score }) => (score === best && this.at(path)) || []);
    const isAsFirst = (/** @type {FoundFile} */ { bytes }) =>
      bytes.length === found[0].bytes.length && found[0].bytes.every((b, i) => b === bytes[i]);
    if (found.slice(1).every(isAsFirst)) return found.at(0);
    const paths = listed(found.map(({ path }) => quote(path)));
    throw new Error(`${quote(reference)} could be any of ${paths}. Mend its path in the model.`);
  }

  /** The folder of the package that a reference names, if a manifest tells. @type {(reference: string, folders: string[]) => string | undefined} */
  #packageFolder(reference, folders) {
    const wanted = packageOf(reference.trim());
    return wanted && this.#packages.folderNamed(wanted, folders[0]);
  }

  /**
   * @param {string} reference As the model has it.
   * @param {string[]} folders What a relative path may start from, the likeliest first.
   * @param {(path: string) => boolean} [isAllowed]
   * @param {(path: string) => boolean} [mayGuess] For a file that is not where the model says.
   * @returns {FoundFile | undefined}
   */
  #find(reference, folders, isAllowed = () => true, mayGuess = isAllowed) {
    const spellings = [...new Set([reference.trim(), unescaped(reference.trim())])];
    const home = this.#packageFolder(reference, folders);
    const isGuess = home === undefined && packageOf(spellings[0]);
    for (const path of spellings.flatMap((spelling) => plainPlaces(spelling, folders, home))) {
      const file = (isGuess ? mayGuess : isAllowed)(path) && this.at(path);
      if (!file) continue;
      if (isGuess)
        this.#notes.add("files", "Packages were looked for around the model", quote(reference));
      return file;
    }
    const names = spellings.map((spelling) => foldedParts(spelling).at(-1));
    const candidates = this.paths(home).filter(
      (path) => names.includes(foldedParts(path).at(-1)) && mayGuess(path),
    );
    const file =
      this.#alike(spellings[0], folders[0], candidates) ??
      this.#alike(unescaped(reference), "", candidates);
    if (file) {
      // The end of the path is enough, and keeps the author's own folders out of the rig file.
      const ending = file.path.split("/").slice(-2).join("/");
      const guess = `${quote(reference)} as ${quote(ending)}`;
      this.#notes.add("files", "Files that are not where the model says were found by name", guess);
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
    const file = this.at(normalised(entry));
    if (file) return this.#parse(file);
    const paths = listed(this.paths().map(quote)) || "none";
    throw new Error(`${quote(entry)} is not among the files, which are ${paths}.`);
  }

  /** @type {(reference: string, folders: string[]) => import("./xml.js").Tag | undefined} */
  xml(reference, folders) {
    const file = this.#find(reference, folders);
    return file && this.#parse(file);
  }

  /**
   * An include is never guessed to be a file that is being read, nor a namesake in another package.
   * @param {string} reference
   * @param {string[]} folders
   * @param {string[]} [open]
   */
  #included(reference, folders, open = []) {
    const isAllowed = (/** @type {string} */ path) => this.#source.mayInclude?.(path) ?? true;
    const isOfUnknownPackage =
      packageOf(reference.trim()) && this.#packageFolder(reference, folders) === undefined;
    return this.#find(
      reference,
      folders,
      isAllowed,
      (path) =>
        isAllowed(path) &&
        !open.includes(path) &&
        !(isOfUnknownPackage && this.#packages.isInRosPackage(path)),
    );
  }

  /** @type {(reference: string, folders: string[], open?: string[]) => import("./xml.js").Tag | undefined} */
  includedXml(reference, folders, open) {
    const file = this.#included(reference, folders, open);
    return file && this.#parse(file);
  }

  /**
   * The model.config or model.sdf of a folder. Every model has those, so none is guessed by name.
   * @type {(reference: string, folders: string[]) => import("./xml.js").Tag | undefined}
   */
  includedModel(reference, folders) {
    const name = fileName(normalised(reference));
    const isBareName = packageOf(reference)?.rest === "";
    const places = [
      ...(isBareName
        ? []
        : plainPlaces(reference, folders, this.#packageFolder(reference, folders))),
      this.#packages.folderNamed({ name, isModel: true }, folders[0]) ?? [],
      ...this.paths().flatMap((path) =>
        `/${path}`.endsWith(`/${name}/model.sdf`) ? folderOf(path) : [],
      ),
    ].flat();
    for (const place of new Set(places)) {
      for (const path of ["model.config", "model.sdf"].map((file) => joined(place, file))) {
        const file = (this.#source.mayInclude?.(path) ?? true) && this.at(path);
        if (file) return this.#parse(file);
      }
    }
    return undefined;
  }

  /** @type {(reference: string, folders: string[]) => { path: string, text: string } | undefined} */
  includedText(reference, folders) {
    const file = this.#included(reference, folders);
    if (file) this.#spend("xmlBytes", file);
    return file && { path: file.path, text: decodeModelText(file.bytes) };
  }

  /** The paths that fit a pattern, in order. @type {(pattern: string, folders: string[]) => string[]} */
  matching(pattern, folders) {
    const home = this.#packageFolder(pattern, folders);
    const fits = plainPlaces(pattern, folders, home).map((place) =>
      this.paths(home).filter(fitting(place)),
    );
    return fits.find(({ length }) => length)?.sort() ?? [];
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
