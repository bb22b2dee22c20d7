// What an MJCF model's bodies look like.
import { quote } from "../notes.js";
import { boundingBox, box, hexColour, MESH_NOTE, rod, SCENERY_NOTE, sphere } from "../shapes.js";
import { GEOM, indices, nameOf, row } from "./model.js";

/** @import { RigShape } from "../../engine/rig-file.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Model } from "./compile.js" */

/** MuJoCo's viewer shows groups up to this one. */
const LAST_SHOWN_GROUP = 2;

/** Null where the model leaves it at MuJoCo's grey. @type {(model: Model, geom: number) => number[] | null} */
function rgbaOf(model, geom) {
  const own = row(model.geom_rgba, geom, 4);
  if (`${own}` !== "0.5,0.5,0.5,1") return own;
  return model.geom_matid[geom] < 0 ? null : row(model.mat_rgba, model.geom_matid[geom], 4);
}

/** @type {(model: Model, geom: number, notes: Notes) => RigShape | undefined} */
function shapeOf(model, geom, notes) {
  const pose = {
    position: row(model.geom_pos, geom, 3),
    quaternion: row(model.geom_quat, geom, 4),
  };
  const halves = row(model.geom_size, geom, 3);
  const edges = halves.map((half) => 2 * half);
  const name = nameOf(model, "geom", geom);
  const label = name ? quote(name) : `geom ${geom}`;
  switch (model.geom_type[geom]) {
    case GEOM.plane:
    case GEOM.heights:
      return void notes.add(SCENERY_NOTE, `the plane ${label}`);
    case GEOM.sphere:
      return sphere(pose, halves[0]);
    case GEOM.capsule:
      return rod("capsule", pose, halves[0], edges[1]);
    case GEOM.cylinder:
      return rod("cylinder", pose, halves[0], edges[1]);
    case GEOM.box:
      return box(pose, edges);
    case GEOM.ellipsoid:
      notes.add("Ellipsoids are drawn as their bounding boxes", label);
      return box(pose, edges);
  }
  const mesh = model.geom_dataid[geom];
  const start = 3 * model.mesh_vertadr[mesh];
  notes.add(MESH_NOTE, quote(nameOf(model, "mesh", mesh)));
  return boundingBox(model.mesh_vert.slice(start, start + 3 * model.mesh_vertnum[mesh]), pose);
}

/**
 * A body's visible geoms, or its hidden ones if it has no others.
 * @param {Model} model
 * @param {number} body
 * @param {string[]} absent The meshes that only have a stand-in.
 * @param {Notes} notes
 * @returns {RigShape[]}
 */
export function readShapes(model, body, absent, notes) {
  const geoms = indices(model.body_geomnum[body])
    .map((offset) => model.body_geomadr[body] + offset)
    .filter(
      (geom) =>
        model.geom_type[geom] <= GEOM.box ||
        !absent.some((name) => nameOf(model, "mesh", model.geom_dataid[geom]).endsWith(name)),
    );
  const shown = geoms.filter(
    (geom) => model.geom_group[geom] <= LAST_SHOWN_GROUP && rgbaOf(model, geom)?.[3] !== 0,
  );
  return (shown.length || body === 0 ? shown : geoms).flatMap((geom) => {
    const [shape, rgba] = [shapeOf(model, geom, notes), rgbaOf(model, geom)];
    return shape ? { ...shape, colour: rgba && hexColour(rgba) } : [];
  });
}
