// A renderer keeps its materials, so that a shader is compiled once for all scenes and all their
// rigs. There are few, since shaders differ only in how many occluders of each kind a rig has.
import { GLSL3, NoBlending } from "three/src/constants.js";
import { RawShaderMaterial } from "three/src/materials/RawShaderMaterial.js";

/** @import { ShaderMaterialParameters, WebGLRenderer } from "three" */
/** @import { Shader } from "./shaders.js" */

/** @type {WeakMap<WebGLRenderer, Map<string, RawShaderMaterial>>} */
const materials = new WeakMap();
/** @type {Record<string, { value: unknown }>} Of all materials. Each picture sets every one. */
const uniforms = {};

/** @param {Record<string, unknown>} values */
export function setUniforms(values) {
  for (const [name, value] of Object.entries(values)) uniforms[name] = { value };
}

/**
 * @param {WebGLRenderer} renderer
 * @param {Shader} shader
 * @param {ShaderMaterialParameters} settings The same whenever the shader is.
 */
export function materialOf(renderer, { vertex, fragment }, settings) {
  const known = materials.get(renderer) ?? new Map();
  /** @type {RawShaderMaterial} */
  const material =
    known.get(vertex + fragment) ??
    new RawShaderMaterial({
      vertexShader: vertex,
      fragmentShader: fragment,
      glslVersion: GLSL3,
      blending: NoBlending,
      uniforms,
      ...settings,
    });
  materials.set(renderer, known.set(vertex + fragment, material));
  return material;
}
