// GLSL ES 3.0. Points are in the rig's frame; `toClip` takes them to the viewport.
import { THICKNESS } from "../edge-colour.js";
import { FINISHES } from "../parts.js";
import { WALL_SAMPLES } from "../room-light.js";
import { occlusion, product } from "./occluders.js";

/** @import { OccluderCounts } from "./occluders.js" */
/** @typedef {{ vertex: string, fragment: string }} Shader */

export const MOST_BODIES = 10;

const COMMON = /* glsl */ `
precision highp float;
uniform mat4 toClip, bodies[${MOST_BODIES}];
uniform vec3 eye, light;
// The corner and size of the floor that the shadow's texture spans, and of what is shaded of it now.
uniform vec4 floorPatch, shaded;
// How wide the lamp looks: the tangent of its half-angle.
const float LAMP = .16;
`;

/** @type {(more?: string, lastly?: string) => string} */
const faceVertex = (more = "", lastly = "") => /* glsl */ `${COMMON}
uniform vec4 colours[${FINISHES.length}];
uniform vec2 surfaces[${FINISHES.length}];
in vec3 position, normal, inPart;
in vec2 tags;
in vec4 tint;
// Centroid: on a bevel thinner than a pixel, an extrapolated normal would sparkle.
centroid out vec3 point, surfaceNormal;
out vec3 bodyPoint, partPoint, radial;
flat out vec4 finishColour;
// How metallic, how rough, whether it carries the logo, and whether it was turned on a lathe.
flat out vec4 surface;
${more}
void main() {
  mat4 body = bodies[int(tags.x)];
  point = (body * vec4(position, 1)).xyz;
  surfaceNormal = mat3(body) * normal;
  bodyPoint = position;
  partPoint = inPart;
  radial = mat3(body) * inPart;
  finishColour = mix(colours[int(tags.y)], tint, tint.a);
  surface = vec4(surfaces[int(tags.y)], equal(tags.yy, vec2(${FINISHES.indexOf("logo")}, ${FINISHES.indexOf("steel")})));
  gl_Position = toClip * vec4(point, 1);
  ${lastly}
}`;

const FACE_FRAGMENT = /* glsl */ `${COMMON}
uniform sampler2D logo;
centroid in vec3 point, surfaceNormal;
in vec3 bodyPoint, partPoint, radial;
flat in vec4 finishColour;
flat in vec4 surface;
out vec4 pixel;

// The logo is mirrored on the board's back, so that it reads from there too.
vec4 paint() {
  vec4 ink = texture(logo, .5 - vec2(partPoint.x * sign(partPoint.y), partPoint.z), -.5);
  ink *= surface.z;
  return ink + vec4(finishColour.rgb, 1) * finishColour.a * (1. - ink.a);
}`;

/** @type {Shader} */
export const FLAT = {
  vertex: faceVertex(),
  fragment: /* glsl */ `${FACE_FRAGMENT} void main() { pixel = paint(); }`,
};

const LIGHTING = /* glsl */ `
uniform vec3 walls[${WALL_SAMPLES}], floorColour, white, black;
uniform float rigSize;

// The room's light from one direction, blurred by roughness.
vec3 room(vec3 ray, float roughness) {
  vec2 ahead = normalize(-eye.xy + 1e-6);
  float turn = atan(dot(ray.xy, vec2(ahead.y, -ahead.x)), dot(ray.xy, ahead) + 1e-6);
  float column = (.5 + .499 * sin(2. * turn)) * ${WALL_SAMPLES - 1}.;
  vec3 wall = mix(walls[int(column)], walls[int(column) + 1], fract(column));
  vec3 average = (walls[1] + walls[3] + walls[4] + walls[6]) / 4.;
  wall = mix(mix(wall, average, roughness), white * .45, .42);
  // Bright and dark stretches of wall, brightest on the lamp's side, make metal look like metal.
  float bands = .5 * sin(3. * turn + 1.) + .6 * dot(ray.xy, normalize(light.xy + 1e-6));
  wall *= exp((1.25 - roughness) * 1.5 * bands);
  float blur = .15 + .7 * roughness;
  vec3 colour = mix(floorColour, wall, smoothstep(-.4 - blur, -.4 + blur, ray.z));
  return mix(colour, white * .7, smoothstep(.6 - blur, .6 + blur, ray.z));
}

// A point's colour on the screen, given the shares of the lamp, of the room and of the room's
// reflection that reach it.
vec3 shade(vec3 albedo, vec3 normal, float lit, float open, float clear) {
  float metal = surface.x, roughness = surface.y;
  vec3 sight = normalize(eye - point);
  // Drawn and turned parts smear their reflections lengthwise.
  vec3 smeared = normalize(reflect(-sight, normal) * vec3(1, 1, mix(.3, 1., abs(normal.z))));
  // A turned face shows a bow tie of light.
  vec3 spoke = radial - normal * dot(radial, normal);
  float bowTie = dot(spoke, light) / (length(spoke) + .05);
  albedo *= 1. + surface.w * (1.3 * bowTie * bowTie - .3) * min(1., 4. * length(spoke));

  lit *= max(dot(normal, light), 0.);
  // The lamp is not far away: light falls off towards the floor, and across flat faces.
  vec3 place = point / rigSize;
  float exposure = mix(.8, 1.08, smoothstep(0., .6, place.z));
  exposure *= exp(clamp(1.7 * dot(place.xy, normalize(light.xy + 1e-6)), -.4, .4) * (.3 + .7 * abs(normal.z)));

  float grazing = pow(1. - max(dot(normal, sight), 0.), 5.) * (1. - roughness);
  vec3 reflectance = mix(mix(vec3(.04), albedo, metal), vec3(1), grazing * .6);
  float width = pow(roughness, 4.) + .004, aligned = max(dot(normal, normalize(light + sight)), 0.);
  float highlight = min(width / (4. * pow(aligned * aligned * (width - 1.) + 1., 2.)), 9.);

  vec3 colour = albedo * (1. - metal) * (room(normal, 1.) * open * .8 + white * lit);
  colour += reflectance * (room(smeared, roughness) * clear * open + white * highlight * lit);
  colour *= exposure;
  // A logo is there to be read, also on its shaded side.
  colour = mix(colour, albedo * white * 1.1, .55 * surface.z);
  // A camera's shoulder: highlights roll off instead of clipping.
  colour /= pow(1. + pow(colour, vec3(3)), vec3(1. / 3.));
  return pow(colour + black, vec3(1. / 2.2));
}`;

/** @type {(counts: OccluderCounts) => Shader} */
export const solidShader = (counts) => ({
  vertex: faceVertex(),
  fragment: /* glsl */ `${FACE_FRAGMENT}${occlusion(counts)}${LIGHTING}
float hash(float x) { return fract(sin(x * 12.9898) * 43758.5453); }

// Streaks along the body's x, which fade out before they get finer than a pixel.
float brushing(float across) {
  float cell = floor(across);
  float streak = mix(hash(cell), hash(cell + 1.), smoothstep(0., 1., across - cell));
  return (streak - .5) * (1. - smoothstep(.4, 1.2, fwidth(across)));
}

void main() {
  vec3 albedo = pow(paint().rgb, vec3(2.2)), normal = normalize(surfaceNormal);
  float across = (bodyPoint.y + .02 * bodyPoint.x) / rigSize;
  albedo *= 1. + surface.x * (.05 * brushing(across * 130.) + .12 * brushing(across * 450.));
  vec3 start = point + normal * rigSize * .002, mirror = reflect(normalize(point - eye), normal);
  float clear = mix(visibility(start, mirror, .5 * surface.y), 1., .25);
  pixel = vec4(shade(albedo, normal, visibility(start, light, LAMP), openness(start, normal), clear), 1);
}`,
});

/**
 * The solid look, lit at the vertices. Only the base takes shadows, from the floor's texture.
 * @type {Shader}
 */
export const PLAIN = {
  vertex: faceVertex(
    /* glsl */ `${LIGHTING} uniform float deck; centroid out vec4 lighting;`,
    /* glsl */ `vec3 albedo = pow(finishColour.rgb * finishColour.a, vec3(2.2));
    float isBase = step(.9, surfaceNormal.z) * step(point.z, 1.02 * deck);
    lighting = vec4(shade(albedo, surfaceNormal, .9, .88, .9), isBase);`,
  ),
  fragment: /* glsl */ `${FACE_FRAGMENT}
uniform sampler2D shadowMap;
centroid in vec4 lighting;
void main() {
  pixel = vec4(lighting.rgb, 1);
  if (surface.z > 0.) pixel *= paint();
  if (lighting.a > 0.) pixel.rgb *= 1. - lighting.a * textureLod(shadowMap, (point.xy - floorPatch.xy) / floorPatch.zw, 0.).g;
}`,
};

/** @type {Shader} */
export const EDGES = {
  vertex: /* glsl */ `${COMMON}
uniform vec2 viewport;
uniform float lineWidth, focalLength;
uniform vec4 lineColour, colours[${FINISHES.length}];
in vec3 position, end, normal, otherNormal;
// The body, whether it is a crease, which end, and which side.
in vec4 tags;
// The part's finish, and its thickness.
in vec2 fill;
in vec4 tint;
flat out vec4 ink;

// Brought towards the eye by a line's width, so that its own faces do not cut into it.
vec4 lifted(vec3 point) {
  return toClip * vec4(mix(point, eye, lineWidth / focalLength), 1);
}

void main() {
  mat4 body = bodies[int(tags.x)];
  vec3 from = (body * vec4(position, 1)).xyz, sight = (eye - from) * mat3(body);
  bool one = dot(normal, sight) > 0., other = dot(otherNormal, sight) > 0.;
  vec4 a = lifted(from), b = lifted((body * vec4(end, 1)).xyz);
  vec2 along = normalize((b.xy / b.w - a.xy / a.w) * viewport + 1e-6);
  vec2 offset = vec2(-along.y, along.x) * tags.w + along * (tags.z - .5) * 1.2;
  gl_Position = mix(a, b, tags.z);
  gl_Position.xy += offset * lineWidth / viewport * gl_Position.w;
  float thickness = fill.y * focalLength / (gl_Position.w * lineWidth);
  float share = (thickness - float(${THICKNESS.thin})) / float(${THICKNESS.thick - THICKNESS.thin});
  ink = mix(mix(colours[int(fill.x)], tint, tint.a), lineColour, clamp(share, 0., 1.));
  if (one == other && !(one && tags.y > 0.) || min(a.w, b.w) <= 0.) gl_Position = vec4(2, 2, 2, 1);
}`,
  fragment: /* glsl */ `${COMMON}
flat in vec4 ink;
out vec4 pixel;
void main() { pixel = vec4(ink.rgb, 1) * ink.a; }`,
};

/** @type {(clipPosition: string) => string} */
const floorVertex = (clipPosition) => /* glsl */ `${COMMON}
in vec3 position;
out vec2 inPatch;
out vec3 point;
void main() {
  point = vec3(shaded.xy + position.xy * shaded.zw, 0);
  inPatch = (point.xy - floorPatch.xy) / floorPatch.zw;
  gl_Position = ${clipPosition};
}`;

const FLOOR_FRAGMENT = /* glsl */ `${COMMON}
in vec2 inPatch;
in vec3 point;
out vec4 pixel;`;

/**
 * The soft part of the floor's shadow, into a small texture. For the plain quality, its green is
 * the shadow on top of the base.
 * @type {(counts: OccluderCounts, plain: boolean) => Shader}
 */
export const shadowMapShader = (counts, plain) => ({
  vertex: floorVertex("vec4(2. * inPatch - 1., 0, 1)"),
  fragment: /* glsl */ `${FLOOR_FRAGMENT}${occlusion(counts)}
uniform float deck;
void main() {
  float open = .68 * visibility(point, light, LAMP) + .32 * openness(point, vec3(0, 0, 1));
  vec2 margin = smoothstep(0., .12, min(inPatch, 1. - inPatch));
  margin *= smoothstep(0., .06, min(point.xy - shaded.xy, shaded.xy + shaded.zw - point.xy) / shaded.zw);
  pixel = vec4(max(1. - open * 1.012, 0.) * margin.x * margin.y, 0, 0, 0);
  vec3 above = point + vec3(0, 0, 1.1 * deck);
  ${plain ? "pixel.g = .55 - .2 * visibility(above, light, LAMP) - .4 * openness(above, vec3(0, 0, 1));" : ""}
}`,
});

/**
 * That texture on the floor, with the dark seam where each base meets it.
 * @type {(counts: OccluderCounts) => Shader}
 */
export const floorShader = (counts) => ({
  vertex: floorVertex("toClip * vec4(point, 1)"),
  fragment: /* glsl */ `${FLOOR_FRAGMENT}${occlusion(counts)}
uniform sampler2D shadowMap;
uniform float shadow;
// Device pixels: the element's box seen from the viewport, and how far inside it shadows fade.
uniform vec4 box;
uniform float fade;
float pastSeam(vec3 point, vec4 centre, vec4 extent) {
  float height = centre.z + extent.z;
  vec2 outside = abs(point.xy - centre.xy) - extent.xy + height;
  float gap = (length(max(outside, 0.)) + min(max(outside.x, outside.y), 0.)) / height - 1.;
  float seam = 1. - .75 * smoothstep(-.5, .9, gap) - .25 * smoothstep(-1., 3.5, gap);
  return 1. - min(1., 1.5 * shadow) * seam;
}
void main() {
  float dark = 1. - (1. - shadow * texture(shadowMap, inPatch).r)${product("pastSeam(point", "slabs", counts.seams)};
  vec2 inside = smoothstep(-1., fade, min(gl_FragCoord.xy - box.xy, box.zw - gl_FragCoord.xy));
  pixel = vec4(0, 0, 0, dark * inside.x * inside.y);
}`,
});
