// three.js's renderer imports every shader and subsystem, used or not. The scene draws with raw
// shaders of its own, so those are replaced here by the least that the renderer still calls.
import fs from "node:fs";

const NOTHING = "() {}";

/** @type {Record<string, string>} Replacements, by file under three/src/. */
const STAND_INS = {
  "renderers/shaders/ShaderChunk.js": "export const ShaderChunk = {};",
  "renderers/shaders/ShaderLib.js": "export const ShaderLib = {};",
  "renderers/shaders/UniformsLib.js": "export const UniformsLib = {};",
  "renderers/shaders/DFGLUTData.js": `export function getDFGLUT${NOTHING}`,
  "renderers/webgl/WebGLOutput.js": "export class WebGLOutput {}",
  "renderers/webgl/WebGLMorphtargets.js": "export class WebGLMorphtargets {}",
  "renderers/webgl/WebGLShadowMap.js": `export class WebGLShadowMap { enabled = false; render${NOTHING} }`,
  "renderers/webgl/WebGLUniformsGroups.js": `export class WebGLUniformsGroups { dispose${NOTHING} }`,
  "renderers/webgl/WebGLEnvironments.js": `
    export class WebGLEnvironments { get() { return null; } dispose${NOTHING} }`,
  "renderers/webgl/WebGLMaterials.js": `
    export class WebGLMaterials {
      refreshMaterialUniforms(uniforms, material) { material.uniformsNeedUpdate = false; }
    }`,
  "renderers/webgl/WebGLBackground.js": `
    export function WebGLBackground(renderer, environments, state) {
      return {
        render() {
          state.buffers.color.setClear(0, 0, 0, 0, true);
          if (!renderer.autoClear) return;
          state.buffers.depth.setTest(true);
          state.buffers.depth.setMask(true);
          state.buffers.color.setMask(true);
          renderer.clear(renderer.autoClearColor, renderer.autoClearDepth, renderer.autoClearStencil);
        },
        addToRenderList${NOTHING},
        dispose${NOTHING},
      };
    }`,
  "renderers/webxr/WebXRManager.js": `
    export class WebXRManager {
      enabled = false;
      isPresenting = false;
      addEventListener${NOTHING}
      removeEventListener${NOTHING}
      dispose${NOTHING}
    }`,
};

/** @type {(...names: string[]) => [RegExp, string][]} Cuts methods out of a class. */
const withoutMethods = (...names) =>
  names.map((name) => [new RegExp(`\\n\\t${name}\\([^]*?\\n\\t}\\n`), ""]);

/** @type {Record<string, [RegExp, string][]>} Cuts in files that stay, by file under three/src/. */
const CUTS = {
  "renderers/webgl/WebGLProgram.js": [[/if \( parameters\.isRawShaderMaterial \)/, "if (true)"]],
  "renderers/webgl/WebGLPrograms.js": [[/parameters\.isRawShaderMaterial === false/, "false"]],
  "materials/Material.js": withoutMethods("toJSON", "fromJSON"),
  "core/Object3D.js": withoutMethods("toJSON"),
  "core/BufferGeometry.js": withoutMethods("toJSON", "computeTangents"),
  "objects/Mesh.js": withoutMethods("raycast", "_computeIntersections"),
};

/** What would draw wrongly, or not at all, without the parts above. */
const NEEDS_THE_WHOLE =
  /three\/(build\/|src\/(lights\/|scenes\/|core\/Raycaster|materials\/(Mesh(?!Basic)|Line|Points|Sprite|Shadow)))/;

/**
 * @param {string} source
 * @param {[RegExp, string][]} cuts
 */
export function cut(source, cuts) {
  return cuts.reduce((text, [pattern, replacement]) => {
    if (!pattern.test(text)) throw new Error(`${pattern} no longer matches; see trim-three.js.`);
    return text.replace(pattern, replacement);
  }, source);
}

/**
 * Stops the build if three.js has moved a replaced file, or the scene has come to need one.
 * @returns {import("esbuild").Plugin}
 */
export function trimThree() {
  return {
    name: "trim-three",
    setup(build) {
      const unseen = new Set(Object.keys({ ...STAND_INS, ...CUTS }));
      build.onLoad({ filter: /node_modules.three.src/ }, ({ path }) => {
        const file = path.replaceAll("\\", "/").split("node_modules/three/src/")[1];
        if (!unseen.delete(file)) return undefined;
        return { contents: STAND_INS[file] ?? cut(fs.readFileSync(path, "utf8"), CUTS[file]) };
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
