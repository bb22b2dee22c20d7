// three.js's renderer imports every shader and subsystem, used or not. The scene draws with raw
// shaders of its own, so each whole module that it has no use for gets an empty one as its alias.
// Every other file is bundled as it ships. A test holds that the pixels are those of the whole library.
import fs from "node:fs";

/**
 * A class whose methods do nothing. A call to any other throws, and so changes no picture in silence.
 * @type {(name: string, methods?: string[], fields?: string) => string}
 */
const emptyClass = (name, methods = [], fields = "") =>
  `export class ${name} { ${fields} ${methods.map((method) => `${method}() {}`).join(" ")} }`;

/**
 * The same for a value that the renderer works out, and that none of the scene's shaders reads.
 * @type {(name: string, methods: string[]) => string}
 */
const unreadValue = (name, methods) =>
  emptyClass(name, [], methods.map((method) => `${method}() { return this; }`).join(" "));

/** The lists whose length the renderer reads. */
const LIGHTS = [
  ...["sun", "directional", "point", "spot"].flatMap((kind) => [kind, `${kind}ShadowMap`]),
  ...["spotLightMap", "rectArea", "hemi"],
];

/** @type {Record<string, string>} By file under three/src/. */
const ALIASES = {
  // Built-in materials, lights and shadows.
  "materials/MeshBasicMaterial.js": emptyClass("MeshBasicMaterial"),
  "renderers/shaders/DFGLUTData.js": "export function getDFGLUT() {}",
  "renderers/shaders/ShaderChunk.js": "export const ShaderChunk = {};",
  "renderers/shaders/ShaderLib.js": "export const ShaderLib = {};",
  "renderers/webgl/WebGLEnvironments.js": emptyClass("WebGLEnvironments", ["get", "dispose"]),
  "renderers/webgl/WebGLLights.js": emptyClass(
    "WebGLLights",
    ["setup", "setupView"],
    `state = { ${LIGHTS.map((list) => `${list}: []`)} };`,
  ),
  "renderers/webgl/WebGLMaterials.js": emptyClass("WebGLMaterials", ["refreshMaterialUniforms"]),
  "renderers/webgl/WebGLShadowMap.js": emptyClass("WebGLShadowMap", ["render"]),

  // Saving pictures, and arrays of textures.
  "extras/ImageUtils.js": emptyClass("ImageUtils"),
  "extras/TextureUtils.js": "export function getByteLength() {}",

  // Colours, and the places of objects and textures. The shaders get theirs as plain numbers.
  "math/Color.js": emptyClass("Color"),
  "math/Euler.js": emptyClass("Euler", ["_onChange"]),
  "math/Matrix3.js": unreadValue("Matrix3", ["set", "copy", "getNormalMatrix"]),
  "math/Matrix4.js": unreadValue("Matrix4", [
    "compose",
    "decompose",
    "copy",
    "invert",
    "multiplyMatrices",
    "determinantAffine",
  ]),
  "math/Quaternion.js": emptyClass("Quaternion", ["_onChange"]),
  "math/Vector2.js": emptyClass("Vector2", ["copy"]),
  "math/Vector3.js": unreadValue("Vector3", ["set", "clone"]),

  // Picking and culling.
  "math/Box3.js": emptyClass("Box3"),
  "math/Frustum.js": emptyClass("Frustum", ["setFromProjectionMatrix"]),
  "math/FrustumArray.js": emptyClass("FrustumArray"),
  "math/Plane.js": emptyClass("Plane"),
  "math/Ray.js": emptyClass("Ray"),
  "math/Sphere.js": emptyClass("Sphere"),
  "math/Triangle.js": emptyClass("Triangle"),

  // Backgrounds, clipping planes, morphing, tone mapping, uniform buffers and WebXR.
  "renderers/webgl/WebGLBackground.js": emptyClass("WebGLBackground", [
    "addToRenderList",
    "render",
    "dispose",
  ]),
  "renderers/webgl/WebGLClipping.js": emptyClass("WebGLClipping", ["init"]),
  "renderers/webgl/WebGLMorphtargets.js": emptyClass("WebGLMorphtargets"),
  "renderers/webgl/WebGLOutput.js": emptyClass("WebGLOutput"),
  "renderers/webgl/WebGLUniformsGroups.js": emptyClass("WebGLUniformsGroups", ["dispose"]),
  "renderers/webxr/WebXRManager.js": emptyClass(
    "WebXRManager",
    ["addEventListener", "removeEventListener", "dispose"],
    "enabled = false; isPresenting = false;",
  ),
};

/** What would draw wrongly, or not at all, without the modules above. */
const NEEDS_THE_WHOLE =
  /three\/(build\/|src\/(lights\/|scenes\/|core\/Raycaster|materials\/(Mesh(?!Basic)|Line|Points|Sprite|Shadow)))/;

/**
 * Stops the build if three.js has moved an aliased file, or the scene has come to need one.
 * @returns {import("esbuild").Plugin}
 */
export function trimThree() {
  return {
    name: "trim-three",
    setup(build) {
      const unseen = new Set(Object.keys(ALIASES));
      build.onLoad({ filter: /node_modules.three.src/ }, ({ path }) => {
        const file = path.replaceAll("\\", "/").split("node_modules/three/src/")[1];
        return unseen.delete(file) ? { contents: ALIASES[file] } : undefined;
      });
      build.onEnd(({ metafile }) => {
        if (!metafile) return undefined;
        const needy = Object.keys(metafile.inputs).filter((file) => NEEDS_THE_WHOLE.test(file));
        const problems = [
          ...needy.map((file) => `${file} needs parts of three.js that are left out`),
          ...[...unseen].map((file) => `three.js no longer imports ${file}`),
        ];
        return { errors: problems.map((text) => ({ text: `${text}; see trim-three.js.` })) };
      });
    },
  };
}

/**
 * Drops indentation and whole-line comments from the templates that are marked as GLSL.
 * @returns {import("esbuild").Plugin}
 */
export function trimShaders() {
  return {
    name: "trim-shaders",
    setup(build) {
      build.onLoad({ filter: /web.scene.gl.[^.]+\.js$/ }, ({ path }) => ({
        contents: fs
          .readFileSync(path, "utf8")
          .replace(/\/\* glsl \*\/ `[^`]*`/g, (glsl) => glsl.replace(/\n *(\/\/[^\n`]*)?/g, "\n")),
      }));
    },
  };
}
