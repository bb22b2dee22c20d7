// Shadows are computed, not mapped: each large part counts as a stick or a level slab, whose soft
// shadow has a closed form. It is sharp near the part and fades with distance, as indoors.
import { fromFrame } from "../frame.js";

/** @import { Frame } from "../frame.js" */
/** @import { Model } from "../parts.js" */

/**
 * Two vec4 each. A stick is its start and radius, then its direction and length; a slab is its
 * centre, then half its size. The first slab is the base.
 * @param {Model} model
 * @param {Frame[]} frames
 */
export function occludersOf(model, frames) {
  /** @type {{ sticks: number[], slabs: number[] }} */
  const { sticks, slabs } = { sticks: [], slabs: [] };
  model.bodies.forEach((parts, body) => {
    for (const { shape, centre, size, axis } of parts.filter((part) => part.casts)) {
      if (body === 0 && shape === "box" && size[2] < Math.min(size[0], size[1]) / 4) {
        slabs.push(...centre, 0, ...size.map((side) => side / 2), 0);
        continue;
      }
      const longest = Math.max(...size);
      const along = size[axis] === longest ? axis : size.indexOf(longest);
      const radius = (size[0] + size[1] + size[2] - longest) / 4;
      const span = Math.max(longest - 2 * radius, radius / 50);
      const start = centre.map((value, index) => value - (index === along ? span / 2 : 0));
      const direction = frames[body].axes[along];
      sticks.push(...fromFrame(frames[body], start), radius, ...direction, span);
    }
  });
  return { sticks, slabs };
}

/** @typedef {{ sticks: number, slabs: number }} OccluderCounts */

/**
 * A product over the occluders, written out: a loop is ten times slower without a GPU.
 * @type {(call: string, array: string, count: number) => string}
 */
const product = (call, array, count) =>
  Array.from(
    { length: count },
    (_, i) => ` * ${call}, ${array}[${2 * i}], ${array}[${2 * i + 1}])`,
  ).join("");

/** @param {OccluderCounts} counts */
export const occlusion = ({ sticks, slabs }) => /* glsl */ `
uniform vec4 sticks[${2 * sticks || 2}], slabs[${2 * slabs || 2}];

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
    ${product("pastSlab(point, ray, spread", "slabs", slabs)};
}

// The share of the room's scattered light that reaches a surface.
float openness(vec3 point, vec3 normal) {
  float sky = 1.${product("pastSlab(point, vec3(0, 0, 1), 1.2", "slabs", slabs)};
  return mix(1., sky, .6 + .4 * normal.z)${product("nearStick(point, normal", "sticks", sticks)};
}`;
