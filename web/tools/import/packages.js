// The ROS packages and Gazebo models among a user's files, known by their manifests.
import { xmlText } from "./xml.js";

const MANIFEST = /(^|\/)(package\.xml|model\.config)$/;

/** @typedef {{ path: string, folder: string, isModel: boolean }} Manifest */

/** A model.config says "Cart Pole" for cart_pole. @param {string} name */
const folded = (name) => name.toLowerCase().replace(/%20|[\s_-]/g, "");

export class Packages {
  #list;
  #read;
  /** @type {Manifest[] | undefined} */
  #found;
  /** @type {Map<string, string | undefined>} By manifest. */
  #names = new Map();

  /**
   * @param {() => Iterable<string>} list Paths, with the manifests among them.
   * @param {(path: string) => Uint8Array | undefined} read
   */
  constructor(list, read) {
    this.#list = list;
    this.#read = read;
  }

  get #manifests() {
    return (this.#found ??= [...this.#list()].flatMap((path) =>
      MANIFEST.test(path)
        ? { path, folder: path.replace(MANIFEST, ""), isModel: !path.endsWith(".xml") }
        : [],
    ));
  }

  /** Downloads rename folders, so the name that a manifest states counts too. @param {Manifest} manifest */
  #statedName({ path }) {
    if (!this.#names.has(path)) {
      const bytes = this.#read(path);
      this.#names.set(path, bytes && /<name>([^<]*)/.exec(xmlText(bytes))?.[1].trim());
    }
    return this.#names.get(path);
  }

  /** @type {(manifest: Manifest, name: string) => boolean} */
  #isNamed(manifest, name) {
    const own = manifest.folder.split("/").at(-1) ?? "";
    if (!manifest.isModel) return (this.#statedName(manifest) ?? own) === name;
    return own === name || folded(this.#statedName(manifest) ?? own) === folded(name);
  }

  /**
   * @param {{ name: string, isModel: boolean }} wanted A package and a model in it may share a name.
   * @param {string} home The folder of the file that asks. Of two copies, the nearer counts.
   */
  folderNamed({ name, isModel }, home) {
    const nearness = (/** @type {Manifest} */ { folder }) =>
      [...`${folder}/`, null].findIndex((letter, i) => letter !== `${home}/`[i]);
    const fit = (/** @type {Manifest} */ manifest) =>
      manifest.isModel === isModel
        ? 1 + Number(isModel && `/${manifest.folder}`.endsWith(`/${name}`))
        : 0;
    return this.#manifests
      .toSorted((a, b) => fit(b) - fit(a) || nearness(b) - nearness(a))
      .find((manifest) => this.#isNamed(manifest, name))?.folder;
  }

  /** @param {string} file */
  isInRosPackage(file) {
    return this.#manifests.some(
      ({ isModel, folder }) => !isModel && (!folder || file.startsWith(`${folder}/`)),
    );
  }
}
