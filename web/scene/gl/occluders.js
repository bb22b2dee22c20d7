// Shadows are computed, not mapped: each large part counts as a stick, a level slab or a plate,
// whose soft shadow has a closed form. It is sharp near the part and fades with distance, as indoors.
import { fromFrame, turnedBy } from "../../engine/geometry.js";
import { frameOf } from "../parts.js";

/** @import { Frame } from "../../engine/geometry.js" */
/** @import { Model } from "../parts.js" */

/** @param {Model} model */
export const castersOf = (model) =>
  model.casters ?? model.bodies.map((parts) => parts.filter((part) => part.casts));

/**
 * A stick is two vec4: its start and radius, then its direction and length. A slab is two: its
 * centre, then half its size; the first `seams` of them lie on the floor. A plate is four: its
 * centre and opacity (negative for a disc), then each axis and half its size, the thin one last.
 * @param {Model} model
 * @param {Frame[]} frames
 */
export function occludersOf(model, frames) {
  /** @type {number[][]} */
  const [sticks, slabs, plates] = [[], [], []];
  let seams = 0;
  castersOf(model).forEach((parts, body) => {
    for (const part of parts) {
      const { shape, size, axis, plate } = part;
      const centre = fromFrame(frames[body], part.centre);
      const axes = frameOf(part).axes.map((own) => turnedBy(frames[body], own));
      const narrow = Math.min(size[0], size[1]);
      if (plate) {
        plates.push(...centre, shape === "box" ? plate : -plate);
        for (const next of [1, 2, 3])
          plates.push(...axes[(axis + next) % 3], size[(axis + next) % 3] / 2);
      } else if (!body && !part.axes && shape === "box" && size[2] < narrow / 4) {
        const index = centre[2] < narrow / 2 ? 8 * seams++ : slabs.length;
        slabs.splice(index, 0, ...centre, 0, ...size.map((side) => side / 2), 0);
      } else {
        const longest = Math.max(...size);
        const direction = axes[size[axis] === longest ? axis : size.indexOf(longest)];
        const radius = (size[0] + size[1] + size[2] - longest) / 4;
        const span = Math.max(longest - 2 * radius, radius / 50);
        sticks.push(
          ...centre.map((at, i) => at - (direction[i] * span) / 2),
          radius,
          ...direction,
          span,
        );
      }
    }
  });
  return { sticks, slabs, plates, seams };
}

/** @typedef {{ sticks: number, slabs: number, plates: number, seams: number }} OccluderCounts */

/**
 * A product over the occluders, written out: a loop is ten times slower without a GPU.
 * @type {(call: string, array: string, count: number, stride?: number) => string}
 */
export const product = (call, array, count, stride = 2) =>
  Array.from(
    { length: count },
    (_, i) =>
      ` * ${call}${Array.from({ length: stride }, (_, j) => `, ${array}[${stride * i + j}]`).join("")})`,
  ).join("");

/** @param {OccluderCounts} counts */
export const occlusion = ({ sticks, slabs, plates }) => /* glsl */ `
uniform vec4 sticks[${2 * sticks || 2}], slabs[${2 * slabs || 2}], plates[${4 * plates || 4}];

// The share of a beam of half-width blur that a strip covers.
float cover(float offset, float halfWidth, float blur) {
  vec2 edges = clamp((offset + vec2(halfWidth, -halfWidth)) / blur, -1., 1.);
  edges *= .75 - .25 * edges * edges;
  return edges.x - edges.y;
}

float pastStick(vec3 point, vec3 ray, float spread, vec4 start, vec4 span) {
  vec3 offset = start.xyz - point;
  float tilt = dot(span.xyz, ray), sideways = 1.0001 - tilt * tilt;
  float along = clamp((tilt * dot(offset, ray) - dot(offset, span.xyz)) / sideways, 0., span.w);
  vec3 nearest = offset + span.xyz * along;
  float range = dot(nearest, ray), blur = spread * max(range, 0.) + .2 * start.w;
  float lengthwise = min(1., (sqrt(sideways) * span.w + 2. * start.w) / (1.3 * blur));
  float ahead = clamp(range / start.w - 1., 0., 1.);
  return 1. - ahead * lengthwise * cover(length(nearest - ray * range), start.w, blur);
}

float pastSlab(vec3 point, vec3 ray, float spread, vec4 centre, vec4 extent) {
  vec3 offset = centre.xyz - point;
  float range = abs(offset.z) / max(ray.z, .05), blur = spread * range + extent.z;
  vec2 miss = offset.xy - ray.xy * range;
  float above = step(1.05 * extent.z, offset.z) * step(.05, ray.z);
  return 1. - above * cover(miss.x, extent.x, blur) * cover(miss.y, extent.y, blur);
}

// Seen along the ray, a box is where three strips cross. A disc's first strip narrows to its ends.
float pastPlate(vec3 point, vec3 ray, float spread, vec4 centre, vec4 x, vec4 y, vec4 z) {
  vec3 offset = centre.xyz - point, w = normalize(cross(ray, z.xyz) + 1e-4 * x.xyz);
  bool disc = centre.w < 0.;
  vec3 a = disc ? w : x.xyz, b = disc ? cross(z.xyz, w) : y.xyz;
  vec3 u = normalize(cross(ray, a) + 1e-4 * b), v = normalize(cross(ray, b) + 1e-4 * a);
  mat3 halves = mat3(a * x.w, b * y.w, z.xyz * z.w);
  float range = dot(offset, ray), blur = spread * max(range, 0.) + .2 * z.w + .02 * y.w;
  float along = dot(offset, w) / (x.w + blur), taper = disc ? sqrt(max(1. - along * along, 0.)) : 1.;
  float first = cover(dot(offset, u), dot(abs(u * halves), vec3(1, taper, 1)), blur);
  float second = disc ? 1. : cover(dot(offset, v), dot(abs(v * halves), vec3(1)), blur);
  float third = cover(dot(offset, w), dot(abs(w * halves), vec3(1)), blur);
  // Nothing is shaded that lies in the plate, or beyond it on the ray's side.
  float ahead = clamp(2. * length(max(offset * mat3(a, b, z.xyz) * sign(ray * halves) - vec3(x.w, y.w, z.w), 0.)) / z.w, 0., 1.);
  return 1. - abs(centre.w) * ahead * min(first, second) * third;
}

float nearStick(vec3 point, vec3 normal, vec4 start, vec4 span) {
  vec3 offset = start.xyz - point;
  // Looking a little off the surface finds sticks that stand on it.
  vec3 nearest = offset + span.xyz * clamp(dot(2. * start.w * normal - offset, span.xyz), 0., span.w);
  float nearness = 1. / max(length(nearest), start.w);
  float facing = sqrt(max(dot(nearest, normal), 0.) * nearness);
  return 1. - .8 * facing * start.w * nearness * min(1., (span.w + start.w) * nearness);
}

// The share of a cone of light that reaches a point; spread is the tangent of its half-angle.
float visibility(vec3 point, vec3 ray, float spread) {
  return 1.${product("pastStick(point, ray, spread", "sticks", sticks)}
    ${product("pastSlab(point, ray, spread", "slabs", slabs)}
    ${product("pastPlate(point, ray, spread", "plates", plates, 4)};
}

// The share of the room's scattered light that reaches a surface.
float openness(vec3 point, vec3 normal) {
  float sky = 1.${product("pastSlab(point, vec3(0, 0, 1), 1.2", "slabs", slabs)}
    ${product("pastPlate(point, vec3(0, 0, 1), 1.2", "plates", plates, 4)};
  return mix(1., sky, .6 + .4 * normal.z)${product("nearStick(point, normal", "sticks", sticks)};
}`;
