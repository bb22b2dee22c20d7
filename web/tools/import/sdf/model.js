// An SDF model or world with all that it includes, and the names in its scope.
import { IMPORT_LIMITS } from "../limits.js";
import { byName } from "../linkage/joints.js";
import { isTrue } from "../linkage/values.js";
import { quote } from "../notes.js";
import { folderOf } from "../paths.js";
import { missingFile } from "../refusals.js";
import { childNamed, childrenNamed, describe } from "../xml.js";
import { filesNamedIn, versionOf } from "./versions.js";

/** @import { ModelFiles } from "../files.js" */
/** @import { Tag } from "../xml.js" */

/** @typedef {{ model: Model, tag: Tag }} Part A link, joint or frame, or with its own tag the model. */

export class Model {
  /** @type {Model[]} */
  models = [];
  /** @type {{ tag: Tag, uri: string, error: Error }[]} A world's includes that were not found. */
  missing = [];

  /**
   * @param {Tag} tag
   * @param {{ version: number, parent?: Model, include?: Tag }} place
   */
  constructor(tag, { version, parent, include }) {
    const own = (/** @type {string} */ name) => childNamed(include, name) ?? childNamed(tag, name);
    this.tag = tag;
    this.version = version;
    this.parent = parent;
    this.include = include;
    this.name = childNamed(include, "name")?.text || (tag.attributes.name ?? "");
    this.isStatic = isTrue(own("static")?.text);
    this.isMerged = isTrue(include?.attributes.merge);
    this.links = byName(childrenNamed(tag, "link"));
    this.frames = byName(childrenNamed(tag, "frame"));
    this.joints = byName(tag.children.filter(({ name }) => /^(drake:)?joint$/.test(name)));
  }

  /** It and all the models in it. @type {Model[]} */
  get family() {
    return [this, ...this.models.flatMap((model) => model.family)];
  }

  /** It and the models around it, up to the world. @type {Model[]} */
  get lineage() {
    return [this, ...(this.parent?.lineage ?? [])];
  }

  /** Before SDF 1.7 a joint could have its link's name, so links come first. @type {(name: string) => Part | undefined} */
  find(name) {
    if (name === "__model__") return { model: this, tag: this.tag };
    const tag = this.links.get(name) ?? this.frames.get(name) ?? this.joints.get(name);
    if (tag) return { model: this, tag };
    for (const model of this.models) {
      const scope = model.isMerged ? "" : `${model.name}::`;
      const inner =
        name === model.name ? "__model__" : name.startsWith(scope) && name.slice(scope.length);
      const part = inner && model.find(inner);
      if (part) return part;
    }
    return undefined;
  }
}

/**
 * The file that a model.config names, or the file itself.
 * @type {(root: Tag, files: ModelFiles) => Tag}
 */
export function followConfig(root, files) {
  if (root.name !== "model" || childNamed(root, "link")) return root;
  const [reference = "model.sdf"] = filesNamedIn(root);
  const file = files.includedXml(reference, [folderOf(root.file)]);
  if (!file) throw missingFile(reference, describe(root));
  return file;
}

/** Nothing is fetched: a model of Gazebo's online library is looked for among the files. @param {string} uri */
const localUri = (uri) =>
  uri.replace(/^https?:.*\/models\/([^/]+)(\/(\d+|tip))?\/?$/i, "model://$1");

/** @type {(include: Tag, uri: string, files: ModelFiles) => Tag} */
function includedRoot(include, uri, files) {
  const folders = [folderOf(include.file)];
  const root = /\.(sdf|urdf|xml|world|config)$/i.test(uri)
    ? files.includedXml(uri, folders)
    : files.includedModel(localUri(uri), folders);
  if (!root) throw missingFile(uri, describe(include));
  return followConfig(root, files);
}

/** @type {(include: Tag, uri: string, parent: Model, files: ModelFiles) => Model} */
function includedModel(include, uri, parent, files) {
  const root = includedRoot(include, uri, files);
  if (root.name === "robot") {
    throw new Error(`${describe(include)} brings the URDF ${quote(uri)}. Import that file itself.`);
  }
  // A light or an actor stands as a model with no links.
  const tag = childNamed(root, "model") ?? { ...root, name: "model" };
  return new Model(tag, { version: versionOf(root), parent, include });
}

/**
 * Reads the models in a model, and theirs.
 * @type {(model: Model, files: ModelFiles) => Model}
 */
export function assemble(model, files) {
  if (model.lineage.length > IMPORT_LIMITS.depth) {
    throw new Error(
      `${describe(model.tag)} nests more than ${IMPORT_LIMITS.depth} deep, so a model includes itself.`,
    );
  }
  const { version } = model;
  for (const tag of model.tag.children) {
    if (tag.name === "model") {
      model.models.push(assemble(new Model(tag, { version, parent: model }), files));
    }
    if (tag.name !== "include") continue;
    const uri = childNamed(tag, "uri")?.text ?? tag.attributes.filename ?? "";
    try {
      model.models.push(assemble(includedModel(tag, uri, model, files), files));
    } catch (error) {
      // Worlds include a sun and a floor that come with Gazebo.
      if (model.parent || Object(error).code !== "missing-file") throw error;
      model.missing.push({ tag, uri, error: /** @type {Error} */ (error) });
    }
  }
  const names = model.models.flatMap(({ name, isMerged, include, tag }) =>
    isMerged || !model.parent ? [] : { ...(include ?? tag), attributes: { name } },
  );
  byName(names);
  return model;
}
