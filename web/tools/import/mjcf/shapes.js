// What an MJCF model's bodies look like.
import { quote } from "../notes.js";
import { box, hexColour, rod, SCENERY_NOTE, sphere } from "../shapes.js";
import { ellipsoid, meshReader } from "./meshes.js";
import { GEOM, indices, nameOf, row } from "./model.js";

/** @import { RigShape } from "../../../engine/rig-file.js" */
/** @import { Context } from "../types.js" */
/** @import { Model } from "./compile.js" */

/** MuJoCo's viewer shows groups up to this one. */
const LAST_SHOWN_GROUP = 2;

/** Null where the model leaves it at MuJoCo's grey. @type {(model: Model, geom: number) => number[] | null} */
function rgbaOf(model, geom) {
  const own = row(model.geom_rgba, geom, 4);
  if (`${own}` !== "0.5,0.5,0.5,1") return own;
  return model.geom_matid[geom] < 0 ? null : row(model.mat_rgba, model.geom_matid[geom], 4);
}

/** @type {(model: Model, geom: number, meshAt: ReturnType<typeof meshReader>, context: Context) => RigShape | undefined} */
function shapeOf(model, geom, meshAt, { notes, store }) {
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
      return ellipsoid(halves, pose, store)[0];
  }
  return meshAt(model.geom_dataid[geom], pose)[0];
}

/**
 * Each body's visible geoms, or its hidden ones if it has no others.
 * @param {Model} model
 * @param {string[]} absent The meshes that only have a stand-in.
 * @param {Context} context
 * @returns {RigShape[][]} The world's first.
 */
export function readShapes(model, absent, context) {
  const meshAt = meshReader(model, context.store);
  return indices(model.nbody).map((body) => {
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
      const [shape, rgba] = [shapeOf(model, geom, meshAt, context), rgbaOf(model, geom)];
      return shape ? { ...shape, colour: rgba && hexColour(rgba) } : [];
    });
  });
}
