// The ROS packages and Gazebo models among a user's files, known by their manifests.
import { xmlText } from "./xml.js";

const MANIFEST = /(^|\/)(package\.xml|model\.config)$/;

export class Packages {
  #list;
  #read;
  /** @type {{ path: string, folder: string }[] | undefined} */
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
      MANIFEST.test(path) ? { path, folder: path.replace(MANIFEST, "") } : [],
    ));
  }

  /** A model goes by its folder's name. A package states its own, since downloads rename folders. @param {{ path: string, folder: string }} manifest */
  #nameOf({ path, folder }) {
    if (!this.#names.has(path)) {
      const bytes = path.endsWith(".xml") ? this.#read(path) : undefined;
      const stated = bytes && /<name>([^<]*)/.exec(xmlText(bytes))?.[1].trim();
      this.#names.set(path, stated ?? folder.split("/").at(-1));
    }
    return this.#names.get(path);
  }

  /**
   * @param {string} name
   * @param {string} home The folder of the file that asks. Of two copies, the nearer counts.
   */
  folderNamed(name, home) {
    const nearness = (/** @type {{ folder: string }} */ { folder }) =>
      [...`${folder}/`, null].findIndex((letter, i) => letter !== `${home}/`[i]);
    return this.#manifests
      .toSorted((a, b) => nearness(b) - nearness(a))
      .find((manifest) => this.#nameOf(manifest) === name)?.folder;
  }

  /** @param {string} file */
  isInRosPackage(file) {
    return this.#manifests.some(
      ({ path, folder }) => path.endsWith(".xml") && (!folder || file.startsWith(`${folder}/`)),
    );
  }
}
