// What a URDF's links look like. Its shapes never have mass.
import { scaling } from "../../../engine/geometry.js";
import { fileName, folderOf } from "../files.js";
import { readMesh } from "../meshes/read.js";
import { meshShapes } from "../meshes/store.js";
import { boundsOf, transformed } from "../meshes/surface.js";
import { quote } from "../notes.js";
import { missingMesh } from "../refusals.js";
import { box, hexColour, rod, SCENERY_NOTE, sphere } from "../shapes.js";
import { childNamed, childrenNamed, describe, everyTag } from "../xml.js";

/** @import { RigShape } from "../../../engine/rig-file.js" */
/** @import { Pose } from "../../../engine/geometry.js" */
/** @import { Entry } from "../meshes/store.js" */
/** @import { Context } from "../types.js" */
/** @import { Tag } from "../xml.js" */
/** @import { Values } from "./values.js" */

/** In metres. A larger mesh was exported in millimetres, and its scale forgotten. */
const LARGEST_MESH = 10;

/**
 * @param {Tag} robot
 * @param {Values} values
 * @param {Context} context
 * @returns {(link: Tag | undefined) => Promise<RigShape[]>}
 */
export function shapeReader(robot, values, context) {
  const { files, notes, store, progress, skipMissingMeshes } = context;
  const materials = everyTag(robot).filter(
    (tag) => tag.name === "material" && childNamed(tag, "color"),
  );
  /** @type {Map<string, Entry[]>} By scale and file. */
  const meshes = new Map();
  const expected = new Set(everyTag(robot).flatMap(({ attributes }) => attributes.filename ?? []));

  /** @param {Tag | undefined} material */
  function colourOf(material) {
    const name = material?.attributes.name;
    const named = name ? materials.find(({ attributes }) => attributes.name === name) : undefined;
    const text = (childNamed(material, "color") ?? childNamed(named, "color"))?.attributes.rgba;
    const rgb = text?.trim().split(/\s+/, 3).map(Number) ?? [];
    if (rgb.length < 3 || rgb.some(Number.isNaN)) return null;
    return hexColour(Math.max(...rgb) > 2 ? rgb.map((value) => value / 255) : rgb);
  }

  /** @type {(reference: string, scale: number[], link: Tag) => Promise<Entry[]>} */
  async function loadMesh(reference, scale, link) {
    const name = fileName(reference);
    await progress.report("reading", meshes.size / Math.max(1, expected.size), name);
    const file = files.mesh(reference, [folderOf(robot.file)]);
    if (!file && !skipMissingMeshes) throw missingMesh(reference, describe(link));
    if (!file) notes.add("Missing meshes are not drawn", quote(reference));
    const surfaces = file ? await readMesh(file, reference, context) : [];
    if (!surfaces.length) return [];
    const across = Math.max(...boundsOf(surfaces).size.map((edge, i) => Math.abs(edge * scale[i])));
    if (!(across > 0 && across <= 1000 * LARGEST_MESH)) {
      notes.add(`Meshes of no size, or over ${LARGEST_MESH} km across, are not drawn`, quote(name));
      return [];
    }
    const unit = across > LARGEST_MESH ? 0.001 : 1;
    if (unit < 1)
      notes.add(
        `Meshes over ${LARGEST_MESH} m across were taken to be in millimetres`,
        quote(name),
      );
    const matrix = scaling(scale.map((factor) => factor * unit));
    return store.add(
      name,
      surfaces.map((surface) => transformed(surface, matrix)),
    );
  }

  /** @type {(mesh: Tag, pose: Pose, link: Tag) => Promise<RigShape[]>} */
  async function shapesOfMesh(mesh, pose, link) {
    const { filename = "", scale = "" } = mesh.attributes;
    if (!filename.trim()) return [];
    const [x, y = x, z = x] = values.list(mesh, "scale", /\S\s+\S|,.*,/.test(scale) ? 3 : 1) ?? [1];
    const key = `${[x, y, z, filename]}`;
    const entries = meshes.get(key) ?? (await loadMesh(filename, [x, y, z], link));
    meshes.set(key, entries);
    return meshShapes(entries, pose);
  }

  /** @type {(holder: Tag, link: Tag) => Promise<RigShape[]> | RigShape | undefined} */
  function shapeOf(holder, link) {
    const geometry = childNamed(holder, "geometry")?.children[0];
    if (!geometry) return undefined;
    const pose = values.origin(holder);
    const size = (/** @type {string} */ name) => values.number(geometry, name) ?? 0;
    const type = geometry.name.replace("drake:", "");
    if (type === "mesh") return shapesOfMesh(geometry, pose, link);
    if (type === "box") return box(pose, values.list(geometry, "size", 3) ?? [0, 0, 0]);
    if (type === "sphere") return sphere(pose, size("radius"));
    if (type === "cylinder" || type === "capsule")
      return rod(type, pose, size("radius"), size("length"));
    notes.add(
      type === "plane" ? SCENERY_NOTE : "Shapes of other kinds are not drawn",
      describe(geometry),
    );
    return undefined;
  }

  /** @type {(link: Tag, kind: string) => Promise<RigShape[]>} */
  async function shapesOf(link, kind) {
    const all = [];
    for (const holder of childrenNamed(link, kind)) {
      const shapes = [(await shapeOf(holder, link)) ?? []].flat();
      const given = colourOf(childNamed(holder, "material"));
      // A mesh of several colours keeps them. A single one is often just its exporter's grey.
      const choose = (/** @type {string | null} */ own) =>
        shapes.length > 1 ? (own ?? given) : (given ?? own);
      all.push(...shapes.map((shape) => ({ ...shape, colour: choose(shape.colour) })));
    }
    return all;
  }

  return async (link) => {
    if (!link) return [];
    const visible = await shapesOf(link, "visual");
    return visible.length ? visible : shapesOf(link, "collision");
  };
}
