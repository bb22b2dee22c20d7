// Shadows are computed, not mapped: each large part counts as a stick or a level slab, whose soft
// shadow has a closed form. It is sharp near the part and fades with distance, as indoors.
import { fromFrame } from "../frame.js";

/** @import { Frame } from "../frame.js" */
/** @import { Model } from "../parts.js" */

export const MOST_STICKS = 16;
export const MOST_SLABS = 2;

/**
 * The uniforms of `OCCLUSION`. The first slab is the base.
 * @param {Model} model
 * @param {Frame[]} frames
 */
export function occluderUniforms(model, frames) {
  const sticks = new Float32Array(8 * MOST_STICKS);
  const slabs = new Float32Array(8 * MOST_SLABS);
  let [stickCount, slabCount] = [0, 0];
  model.bodies.forEach((parts, body) => {
    for (const { shape, centre, size, axis, casts } of parts) {
      if (!casts) continue;
      const isSlab = body === 0 && shape === "box" && size[2] < Math.min(size[0], size[1]) / 4;
      if (isSlab && slabCount < MOST_SLABS) {
        slabs.set([...centre, 0, ...size.map((side) => side / 2)], 8 * slabCount++);
      } else if (stickCount < MOST_STICKS) {
        const longest = Math.max(...size);
        const along = size[axis] === longest ? axis : size.indexOf(longest);
        const radius = (size[0] + size[1] + size[2] - longest) / 4;
        const ends = [-1, 1].flatMap((side) => {
          const end = [...centre];
          end[along] += side * Math.max(longest / 2 - radius, radius / 100);
          return [...fromFrame(frames[body], end), radius];
        });
        sticks.set(ends, 8 * stickCount++);
      }
    }
  });
  return { sticks, stickCount, slabs, slabCount };
}

export const OCCLUSION = /* glsl */ `
uniform vec4 sticks[${2 * MOST_STICKS}], slabs[${2 * MOST_SLABS}];
uniform int stickCount, slabCount;

// The share of a beam of half-width blur that a strip covers.
float cover(float offset, float halfWidth, float blur) {
  return smoothstep(-blur, blur, offset + halfWidth) - smoothstep(-blur, blur, offset - halfWidth);
}

// The share of a cone of light that reaches a point; spread is the tangent of its half-angle.
float visibility(vec3 point, vec3 ray, float spread) {
  float open = 1.;
  for (int i = 0; i < stickCount; i++) {
    float radius = sticks[2 * i].w;
    vec3 start = sticks[2 * i].xyz - point, span = sticks[2 * i + 1].xyz - sticks[2 * i].xyz;
    vec3 across = span - ray * dot(span, ray);
    float acrossSquared = dot(across, across) + 1e-12;
    vec3 nearest = start + span * clamp(-dot(start, across) / acrossSquared, 0., 1.);
    float range = dot(nearest, ray), blur = spread * max(range, 0.) + .2 * radius;
    float lengthwise = min(1., (sqrt(acrossSquared) + 2. * radius) / (1.3 * blur));
    float ahead = smoothstep(radius, 2. * radius, range);
    open *= 1. - ahead * lengthwise * cover(length(nearest - ray * range), radius, blur);
  }
  for (int i = 0; i < slabCount; i++) {
    vec3 offset = slabs[2 * i].xyz - point, extent = slabs[2 * i + 1].xyz;
    if (offset.z > extent.z && ray.z > .05) {
      float range = offset.z / ray.z, blur = spread * range + extent.z;
      vec2 miss = offset.xy - ray.xy * range;
      open *= 1. - cover(miss.x, extent.x, blur) * cover(miss.y, extent.y, blur);
    }
  }
  return open;
}

// The share of the room's scattered light that reaches a surface.
float openness(vec3 point, vec3 normal) {
  float open = 1.;
  for (int i = 0; i < stickCount; i++) {
    float radius = sticks[2 * i].w;
    vec3 start = sticks[2 * i].xyz - point, span = sticks[2 * i + 1].xyz - sticks[2 * i].xyz;
    // Looking a little off the surface finds sticks that stand on it.
    float along = clamp(dot(2. * radius * normal - start, span) / dot(span, span), 0., 1.);
    vec3 nearest = start + span * along;
    float range = max(length(nearest), radius), facing = max(dot(nearest, normal), 0.) / range;
    open *= 1. - sqrt(facing) * radius / range * min(1., (length(span) + radius) / range) * .8;
  }
  for (int i = 0; i < slabCount; i++) {
    vec3 offset = slabs[2 * i].xyz - point, extent = slabs[2 * i + 1].xyz;
    float blur = 1.2 * abs(offset.z) + extent.z, facing = .6 + .4 * normal.z;
    if (offset.z > 1.05 * extent.z) {
      open *= 1. - facing * cover(offset.x, extent.x, blur) * cover(offset.y, extent.y, blur);
    }
  }
  return open;
}`;
