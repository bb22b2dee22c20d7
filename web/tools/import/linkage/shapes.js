// The shapes of a link's <visual> and <collision> elements.
import { scaling } from "../../../engine/geometry.js";
import { readMesh } from "../meshes/read.js";
import { cone, ellipsoid } from "../meshes/round-shapes.js";
import { meshShapes } from "../meshes/store.js";
import { boundsOf, LEFT_OUT, transformed } from "../meshes/surface.js";
import { quote } from "../notes.js";
import { fileName, folderOf } from "../paths.js";
import { missingMesh } from "../refusals.js";
import { box, hexColour, rod, SCENERY_NOTE, sphere } from "../shapes.js";
import { childNamed, childrenNamed, describe, everyTag } from "../xml.js";

/** @import { RigShape } from "../../../engine/rig-file.js" */
/** @import { Pose } from "../../../engine/geometry.js" */
/** @import { Entry } from "../meshes/store.js" */
/** @import { Tag } from "../xml.js" */
/** @import { LinkageContext } from "./types.js" */

/** @typedef {(holder: Tag) => { pose: Pose, colour?: number[], opacity: number }} Look Of a <visual> or <collision>. */

/** In kilometres. Not even a mesh in millimetres is larger. */
const LARGEST_MESH = 10;

export class ShapeReader {
  #context;
  #folder;
  #usualSize;
  #expected;
  /** @type {Map<string, Entry[]>} By scale and file. */
  #meshes = new Map();

  /**
   * @param {{ links: Tag[], file: string, usualSize: number }} model The size is for one left unsaid.
   * @param {LinkageContext} context
   */
  constructor({ links, file, usualSize }, context) {
    this.#context = context;
    this.#folder = folderOf(file);
    this.#usualSize = usualSize;
    const meshes = links.flatMap((link) => everyTag(link)).filter(({ name }) => name === "mesh");
    this.#expected = new Set(meshes.map((mesh) => this.#referenceOf(mesh))).size;
  }

  /** @param {Tag} mesh */
  #referenceOf(mesh) {
    const { values } = this.#context;
    return values.text(mesh, "uri") ?? values.text(mesh, "filename");
  }

  /** @type {(reference: string, scale: number[], folders: string[], link: Tag) => Promise<Entry[]>} */
  async #loadMesh(reference, scale, folders, link) {
    const { files, notes, store, progress, skipMissingMeshes } = this.#context;
    const name = fileName(reference);
    await progress.report("reading", this.#meshes.size / Math.max(1, this.#expected), name);
    const file = files.mesh(reference, folders);
    if (!file && !skipMissingMeshes) throw missingMesh(reference, describe(link));
    if (!file) notes.add("missing-meshes", "Missing meshes are not drawn", quote(reference));
    const surfaces = file ? await readMesh(file, reference, this.#context) : [];
    if (!surfaces.length) return [];
    const across = Math.max(...boundsOf(surfaces).size.map((edge, i) => Math.abs(edge * scale[i])));
    if (!(across > 0 && across <= 1000 * LARGEST_MESH)) {
      notes.add(
        "not-drawn",
        `Meshes of no size, or over ${LARGEST_MESH} km across, are not drawn`,
        quote(name),
      );
      return [];
    }
    const matrix = scaling(scale);
    return store.add(
      name,
      surfaces.map((surface) => transformed(surface, matrix)),
    );
  }

  /** @type {(mesh: Tag, pose: Pose, link: Tag) => Promise<RigShape[]>} */
  async #shapesOfMesh(mesh, pose, link) {
    const { values, notes } = this.#context;
    const reference = this.#referenceOf(mesh);
    if (!reference) return [];
    const part = values.text(childNamed(mesh, "submesh"), "name");
    if (part && part !== "__default__") {
      notes.add("not-drawn", "Shapes that are one part of a mesh file are not drawn", quote(part));
      return [];
    }
    const count = /\S\s+\S|,.*,/.test(values.text(mesh, "scale") ?? "") ? 3 : 1;
    const [x, y = x, z = x] = values.list(mesh, "scale", count) ?? [1];
    const folders = [folderOf(mesh.file), this.#folder];
    const key = JSON.stringify([x, y, z, reference, reference.includes("://") || folders]);
    const entries =
      this.#meshes.get(key) ?? (await this.#loadMesh(reference, [x, y, z], folders, link));
    this.#meshes.set(key, entries);
    return meshShapes(entries, pose);
  }

  /** Without colours, but for a mesh's own. @type {(holder: Tag, pose: Pose, link: Tag) => Promise<RigShape[]>} */
  async shapesOf(holder, pose, link) {
    const { values, notes, store } = this.#context;
    const [geometry, ...others] = childNamed(holder, "geometry")?.children ?? [];
    for (const other of others)
      notes.add("drawing", "Only the first shape of a <geometry> is read", describe(other));
    if (!geometry) return [];
    const size = (/** @type {string} */ name) => values.number(geometry, name) ?? this.#usualSize;
    const type = geometry.name.replace("drake:", "");
    switch (type) {
      case "mesh":
        return this.#shapesOfMesh(geometry, pose, link);
      case "box":
        return [box(pose, values.list(geometry, "size", 3) ?? Array(3).fill(this.#usualSize))];
      case "sphere":
        return [sphere(pose, size("radius"))];
      case "cylinder":
      case "capsule":
        return [rod(type, pose, size("radius"), size("length"))];
      case "cone":
        return cone(size("radius"), size("length"), pose, store);
      case "ellipsoid":
        return ellipsoid(
          values.list(geometry, "radii", 3) ?? ["a", "b", "c"].map(size),
          pose,
          store,
        );
      case "empty":
        return [];
    }
    if (type === "plane") notes.add("scenery", SCENERY_NOTE, describe(geometry));
    else notes.add("not-drawn", "Shapes of other kinds are not drawn", describe(geometry));
    return [];
  }

  /** @type {(holders: Tag[], look: Look, link: Tag) => Promise<RigShape[]>} */
  async #draw(holders, look, link) {
    const { notes } = this.#context;
    const all = [];
    for (const holder of holders) {
      const { pose, colour, opacity } = look(holder);
      const shapes = await this.shapesOf(holder, pose, link);
      const given = colour ? hexColour(colour) : null;
      if (opacity < 1) notes.add("drawing", LEFT_OUT.transparency, describe(link));
      // A mesh of several colours keeps them. A single one is often just its exporter's grey.
      const choose = (/** @type {string | null} */ own) =>
        shapes.length > 1 ? (own ?? given) : (given ?? own);
      all.push(...shapes.map((shape) => ({ ...shape, colour: choose(shape.colour) })));
    }
    return all;
  }

  /** Its visuals that show, or else its clear ones, or else its collisions. @type {(link: Tag, look: Look) => Promise<RigShape[]>} */
  async drawLink(link, look) {
    const visuals = childrenNamed(link, "visual");
    const clear = visuals.filter((visual) => look(visual).opacity <= 0);
    const shown = visuals.filter((visual) => !clear.includes(visual));
    for (const holders of [shown, clear, childrenNamed(link, "collision")]) {
      const shapes = await this.#draw(holders, look, link);
      if (shapes.length) return shapes;
    }
    return [];
  }
}
