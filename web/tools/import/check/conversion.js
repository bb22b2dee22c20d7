// A model's numbers in SI units, given those that it was written in. People mix them: they copy
// centres from CAD's millimetres into a model whose joints are in metres. So a unit applies only to
// the numbers that make no sense without it.
import { add, length, rotated, scale, subtract } from "../../../engine/geometry.js";
import { jointsOf } from "../../../engine/rig-file.js";
import { extentsOf } from "../shapes.js";
import { roomTakenBy } from "../solids.js";
import {
  gyrationOf,
  hasRoundInertia,
  leverOf,
  outlineOf,
  reachOf,
  segmentsOf,
  sizeOf,
} from "./segments.js";

/** @import { RigBody, RigShape } from "../../../engine/rig-file.js" */
/** @import { MeshSizes } from "../meshes/store.js" */
/** @import { Reading } from "../types.js" */

/** @typedef {Record<"lengths" | "meshes" | "masses" | "inertias", number>} Factors */
/** @typedef {Pick<Reading, "bodies" | "shapes">} Parts */

/** A kind of length with no number as large as this is in metres. A rail may be longer. */
const [LONGEST_LINK, LONGEST_RAIL] = [3, 20];
/** In metres. A mesh that would shrink to less may have been exported apart from the others. */
const SPECK = 0.0025;
/** In metres. No mesh is enlarged to more. */
const LARGEST_MESH = 10;
/** In kg/m³ and kg. So heavy a body of such a density was weighed from its oversized shapes. */
const [LIGHTEST_SOLID, DENSEST_SOLID, HEAVIEST_PART] = [30, 3e4, 300];

/** Where its file's origin lies. @type {(shape: Extract<RigShape, { type: "mesh" }>, meshes: MeshSizes) => number[]} */
const originOf = ({ mesh, position, quaternion }, meshes) =>
  subtract(position, rotated(quaternion, meshes.get(mesh).middle));

/** Which kinds of a model's own lengths are too large for metres. @type {(model: Parts, meshes: MeshSizes) => Record<"joints" | "rails" | "centres" | "shapes", boolean>} */
export function largeKindsOf({ bodies }, meshes) {
  /** @type {(sizes: number[], most?: number) => boolean} */
  const isLarge = (sizes, most = LONGEST_LINK) => sizes.some((size) => Math.abs(size) >= most);
  const joints = jointsOf({ bodies });
  const segments = segmentsOf(bodies, meshes);
  const sizes = segments
    .flatMap(({ shapes }) => shapes)
    .map((shape) =>
      shape.type === "mesh" ? length(originOf(shape, meshes)) : extentsOf(shape, meshes)[0],
    );
  const places = [...bodies, ...joints].map(({ position }) => length(position));
  const travels = joints.flatMap(({ type, range }) => (type === "slide" && range) || []);
  return {
    joints: isLarge(places),
    rails: isLarge(travels, isLarge([...places, ...sizes]) ? LONGEST_LINK : LONGEST_RAIL),
    centres: isLarge(
      segments.flatMap(({ masses }) => masses.map(({ body }) => length(body.centre))),
    ),
    // Meshes often lie at their body's origin, and then tell nothing.
    shapes: isLarge(sizes) || (isLarge(places) && !sizes.some(Boolean)),
  };
}

/** A mesh is only moved. @type {(shape: RigShape, factor: number, meshes: MeshSizes, converted: MeshSizes) => RigShape} */
function scaledShape(shape, factor, meshes, converted) {
  if (shape.type === "mesh") {
    const middle = rotated(shape.quaternion, converted.get(shape.mesh).middle);
    return { ...shape, position: add(scale(originOf(shape, meshes), factor), middle) };
  }
  if ("to" in shape)
    return {
      ...shape,
      from: scale(shape.from, factor),
      to: scale(shape.to, factor),
      radius: shape.radius * factor,
    };
  const position = scale(shape.position, factor);
  return shape.type === "box"
    ? { ...shape, position, size: scale(shape.size, factor) }
    : { ...shape, position, radius: shape.radius * factor };
}

/** @type {(body: RigBody, factor: number, ofRails: number) => RigBody} */
function withScaledJoint({ joint, ...body }, factor, ofRails) {
  const ofTravel = joint?.type === "slide" ? ofRails : 1;
  return {
    ...body,
    position: scale(body.position, factor),
    joint: joint && {
      ...joint,
      position: scale(joint.position, factor),
      range: joint.range && joint.range.map((end) => end * ofTravel),
      springRest: joint.springRest * ofTravel,
    },
  };
}

/**
 * The meshes come from one export, so a pin shrinks with the rod beside it.
 * @type {(model: Parts, meshes: MeshSizes, factor: number, ofLengths: number) => (mesh: string) => number}
 */
function meshFactors(model, meshes, factor, ofLengths) {
  const segments = segmentsOf(model.bodies, meshes);
  const moving = new Set(
    segments.flatMap(({ shapes }) => shapes.map((shape) => "mesh" in shape && shape.mesh)),
  );
  const longest = ofLengths * Math.max(...segments.map(leverOf));
  return (mesh) => {
    const { span } = meshes.get(mesh);
    if (factor > 1) return span * factor < LARGEST_MESH ? factor : 1;
    const fitsAsItIs = !moving.has(mesh) || span < 4 * longest;
    return span * factor < SPECK && fitsAsItIs ? 1 : factor;
  };
}

/**
 * @param {Parts} model
 * @param {MeshSizes} meshes
 * @param {Factors} factors
 * @param {ReturnType<typeof largeKindsOf>} kinds Those that `factors.lengths` applies to.
 */
export function converted(model, meshes, factors, kinds) {
  const factorOf = (/** @type {keyof typeof kinds} */ kind) => (kinds[kind] ? factors.lengths : 1);
  const factorOfMesh = meshFactors(model, meshes, factors.meshes, factors.lengths);
  /** @type {MeshSizes} */
  const sizes = {
    get(mesh) {
      const [{ file, middle, size, span }, factor] = [meshes.get(mesh), factorOfMesh(mesh)];
      return {
        file,
        middle: scale(middle, factor),
        size: scale(size, factor),
        span: span * factor,
      };
    },
  };
  /** @type {(shapes: RigShape[], factor: number) => RigShape[]} */
  const scaled = (shapes, factor) =>
    shapes.map((shape) => scaledShape(shape, factor, meshes, sizes));

  /** @type {Set<RigBody>} Those whose inertia needs no unit of its own. */
  const settled = new Set();
  const bodies = model.bodies.map((written) => {
    const body = withScaledJoint(written, factorOf("joints"), factorOf("rails"));
    body.shapes = scaled(written.shapes, factorOf("shapes"));
    const room = roomTakenBy(written.shapes, meshes);
    const growth = Math.cbrt(roomTakenBy(body.shapes, sizes) / room) || 1;
    const density = body.mass / room;
    if (
      growth < 0.5 &&
      body.mass > HEAVIEST_PART &&
      density > LIGHTEST_SOLID &&
      density < DENSEST_SOLID
    ) {
      body.centre = scale(body.centre, growth);
      body.mass *= growth ** 3;
      body.inertia = body.inertia.map((entry) => entry * growth ** 5);
      settled.add(body);
      return body;
    }
    const reach = reachOf(
      written.shapes.flatMap((shape) => outlineOf(shape, meshes)),
      [0, 0, 0],
    );
    if (growth !== 1 || length(body.centre) > reach)
      body.centre = scale(body.centre, factorOf("centres"));
    body.mass *= factors.masses;
    return body;
  });

  const segments = segmentsOf(bodies, sizes);
  const size = sizeOf(segments);
  const reweighed = bodies.filter(
    (body) =>
      factors.inertias !== 1 &&
      !settled.has(body) &&
      !hasRoundInertia(body) &&
      gyrationOf(body) > size,
  );
  for (const body of reweighed)
    body.inertia = body.inertia.map((entry) => entry * factors.inertias);
  return {
    bodies,
    shapes: scaled(model.shapes, factorOf("shapes")),
    sizes,
    segments,
    factorOfMesh,
    reweighed,
    settled: [...settled],
  };
}

/** @typedef {ReturnType<typeof converted>} Conversion */
