// What an MJCF model's bodies look like.
import { ellipsoid } from "../meshes/round-shapes.js";
import { LEFT_OUT } from "../meshes/surface.js";
import { box, hexColour, rod, SCENERY_NOTE, sphere } from "../shapes.js";
import { GEOM, indices, labelOf, nameOf, poseOf, row } from "./model.js";

/** @import { RigShape } from "../../../engine/rig-file.js" */
/** @import { Context } from "../types.js" */
/** @import { Model } from "./compile.js" */

/**
 * What the compiled model does not hold.
 * @typedef {object} Looks
 * @property {(geom: number) => RigShape | undefined} drawMesh
 * @property {string[]} textured The materials that have a texture, by name.
 */

/** MuJoCo's viewer shows groups up to this one. */
const LAST_SHOWN_GROUP = 2;

/** What a material has where it states nothing. */
const PLAIN_MATERIAL = {
  emission: 0,
  specular: 0.5,
  shininess: 0.5,
  reflectance: 0,
  metallic: -1,
  roughness: -1,
};

/** Null where the model leaves it at MuJoCo's grey. @type {(model: Model, geom: number) => number[] | null} */
function rgbaOf(model, geom) {
  const own = row(model.geom_rgba, geom, 4);
  if (`${own}` !== "0.5,0.5,0.5,1") return own;
  return model.geom_matid[geom] < 0 ? null : row(model.mat_rgba, model.geom_matid[geom], 4);
}

/** @type {(model: Model, geom: number, looks: Looks, context: Context) => RigShape | undefined} */
function shapeOf(model, geom, { drawMesh }, { notes, store }) {
  const pose = poseOf(model, "geom", geom);
  const halves = row(model.geom_size, geom, 3);
  const edges = halves.map((half) => 2 * half);
  switch (model.geom_type[geom]) {
    case GEOM.plane:
      return void notes.add("scenery", SCENERY_NOTE, labelOf(model, "geom", geom));
    case GEOM.heights:
      return void notes.add(
        "not-drawn",
        "Height fields are not drawn",
        labelOf(model, "geom", geom),
      );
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
  return drawMesh(geom);
}

/** @type {(model: Model, geom: number, looks: Looks, context: Context) => RigShape[]} */
function colouredShapeOf(model, geom, looks, context) {
  const [shape, rgba] = [shapeOf(model, geom, looks, context), rgbaOf(model, geom)];
  if (!shape) return [];
  const note = (/** @type {string} */ sentence) =>
    context.notes.add("drawing", sentence, labelOf(model, "geom", geom));
  if (rgba && rgba[3] < 1) note(LEFT_OUT.transparency);
  const material = model.geom_matid[geom];
  if (material >= 0) {
    // An attached model's names have a prefix.
    if (looks.textured.some((name) => nameOf(model, "mat", material).endsWith(name)))
      note(LEFT_OUT.textures);
    if (
      Object.entries(PLAIN_MATERIAL).some(([key, plain]) => model[`mat_${key}`][material] !== plain)
    )
      note(LEFT_OUT.gloss);
  }
  return [{ ...shape, colour: rgba && hexColour(rgba) }];
}

/**
 * Each body's visible geoms, or its hidden ones if it has no others.
 * @param {Model} model
 * @param {Looks} looks
 * @param {Context} context
 * @returns {RigShape[][]} The world's first.
 */
export function readShapes(model, looks, context) {
  for (const site of indices(model.nsite)) {
    if (model.site_group[site] <= LAST_SHOWN_GROUP && model.site_rgba[4 * site + 3] > 0)
      context.notes.add(
        "drawing",
        "The markers of sites are left out",
        labelOf(model, "site", site),
      );
  }
  const isShown = (/** @type {number} */ geom) =>
    model.geom_group[geom] <= LAST_SHOWN_GROUP && rgbaOf(model, geom)?.[3] !== 0;
  const draw = (/** @type {number} */ geom) => colouredShapeOf(model, geom, looks, context);
  return indices(model.nbody).map((body) => {
    const geoms = indices(model.body_geomnum[body]).map((i) => model.body_geomadr[body] + i);
    const shown = geoms.filter(isShown).flatMap(draw);
    return shown.length || body === 0
      ? shown
      : geoms.filter((geom) => !isShown(geom)).flatMap(draw);
  });
}
