// What a URDF's links look like. Its shapes never have mass.
import { fileName, folderOf } from "../files.js";
import { meshPoints } from "../mesh-points.js";
import { quote } from "../notes.js";
import { missingMesh } from "../refusals.js";
import {
  boundingBox,
  box,
  extentsOf,
  hexColour,
  MESH_NOTE,
  rod,
  SCENERY_NOTE,
  sphere,
} from "../shapes.js";
import { childNamed, childrenNamed, describe, everyTag } from "../xml.js";

/** @import { RigShape } from "../../engine/rig-file.js" */
/** @import { Pose } from "../../engine/rig-geometry.js" */
/** @import { Context } from "../types.js" */
/** @import { Tag } from "../xml.js" */
/** @import { Values } from "./values.js" */

/** In metres. A larger mesh was exported in millimetres, and its scale forgotten. */
const LARGEST_MESH = 10;

/**
 * @param {Tag} robot
 * @param {Values} values
 * @param {Context} context
 * @returns {(link: Tag | undefined) => RigShape[]}
 */
export function shapeReader(robot, values, { files, notes, skipMissingMeshes }) {
  const materials = everyTag(robot).filter(
    (tag) => tag.name === "material" && childNamed(tag, "color"),
  );
  /** @type {Map<string, ArrayLike<number> | null>} */
  const meshes = new Map();

  /** @param {Tag | undefined} material */
  function colourOf(material) {
    const name = material?.attributes.name;
    const named = name ? materials.find(({ attributes }) => attributes.name === name) : undefined;
    const text = (childNamed(material, "color") ?? childNamed(named, "color"))?.attributes.rgba;
    const rgb = text?.trim().split(/\s+/, 3).map(Number) ?? [];
    if (rgb.length < 3 || rgb.some(Number.isNaN)) return null;
    return hexColour(Math.max(...rgb) > 2 ? rgb.map((value) => value / 255) : rgb);
  }

  /** @type {(reference: string, link: Tag) => ArrayLike<number> | null} */
  function loadMesh(reference, link) {
    const file = files.mesh(reference, [folderOf(robot.file)]);
    if (!file && !skipMissingMeshes) throw missingMesh(reference, describe(link));
    const points = file ? meshPoints(file) : null;
    const fault = file ? "Meshes that are damaged, or not STL, OBJ or COLLADA," : "Missing meshes";
    if (!points) notes.add(`${fault} are not drawn`, quote(reference));
    return points;
  }

  /** @type {(mesh: Tag, pose: Pose, link: Tag) => RigShape | undefined} */
  function meshBox(mesh, pose, link) {
    const { filename = "", scale = "" } = mesh.attributes;
    if (!filename.trim()) return undefined;
    if (!meshes.has(filename)) meshes.set(filename, loadMesh(filename, link));
    const points = meshes.get(filename);
    if (!points) return undefined;
    const given = values.list(mesh, "scale", /\S\s+\S|,.*,/.test(scale) ? 3 : 1) ?? [1];
    const [x, y = x, z = x] = given;
    const name = quote(fileName(filename));
    notes.add(MESH_NOTE, name);
    const shape = boundingBox(points, pose, [x, y, z]);
    if (extentsOf(shape)[0] <= LARGEST_MESH) return shape;
    notes.add(`Meshes over ${LARGEST_MESH} m across were taken to be in millimetres`, name);
    return boundingBox(points, pose, [x / 1000, y / 1000, z / 1000]);
  }

  /** @type {(holder: Tag, link: Tag) => RigShape | undefined} */
  function shapeOf(holder, link) {
    const geometry = childNamed(holder, "geometry")?.children[0];
    if (!geometry) return undefined;
    const pose = values.origin(holder);
    const size = (/** @type {string} */ name) => values.number(geometry, name) ?? 0;
    const type = geometry.name.replace("drake:", "");
    if (type === "mesh") return meshBox(geometry, pose, link);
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

  /** @type {(link: Tag, kind: string) => RigShape[]} */
  const shapesOf = (link, kind) =>
    childrenNamed(link, kind).flatMap((holder) => {
      const shape = shapeOf(holder, link);
      return shape ? { ...shape, colour: colourOf(childNamed(holder, "material")) } : [];
    });

  return (link) => {
    if (!link) return [];
    const visible = shapesOf(link, "visual");
    return visible.length ? visible : shapesOf(link, "collision");
  };
}
