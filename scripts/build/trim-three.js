// three.js's renderer imports every shader and subsystem, used or not. The scene draws with raw
// shaders of its own, so those are replaced here by the least that the renderer still calls.
import fs from "node:fs";

const NOTHING = "() {}";

/** @type {Record<string, string>} Replacements, by file under three/src/renderers/. */
const STAND_INS = {
  "shaders/ShaderChunk.js": "export const ShaderChunk = {};",
  "shaders/ShaderLib.js": "export const ShaderLib = {};",
  "shaders/UniformsLib.js": "export const UniformsLib = {};",
  "shaders/DFGLUTData.js": `export function getDFGLUT${NOTHING}`,
  "webgl/WebGLOutput.js": "export class WebGLOutput {}",
  "webgl/WebGLMorphtargets.js": "export class WebGLMorphtargets {}",
  "webgl/WebGLShadowMap.js": `export class WebGLShadowMap { enabled = false; render${NOTHING} }`,
  "webgl/WebGLUniformsGroups.js": `export class WebGLUniformsGroups { dispose${NOTHING} }`,
  "webgl/WebGLEnvironments.js": `
    export class WebGLEnvironments { get() { return null; } dispose${NOTHING} }`,
  "webgl/WebGLMaterials.js": `
    export class WebGLMaterials {
      refreshMaterialUniforms(uniforms, material) { material.uniformsNeedUpdate = false; }
    }`,
  "webgl/WebGLBackground.js": `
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
  "webxr/WebXRManager.js": `
    export class WebXRManager {
      enabled = false;
      isPresenting = false;
      addEventListener${NOTHING}
      removeEventListener${NOTHING}
      dispose${NOTHING}
    }`,
};

/** What would draw wrongly, or not at all, without the parts above. */
const NEEDS_THE_WHOLE =
  /three\/(build\/|src\/(lights\/|scenes\/|materials\/(Mesh(?!Basic)|Line|Points|Sprite|Shadow)))/;

/**
 * Stops the build if three.js has moved a replaced file, or the scene has come to need one.
 * @returns {import("esbuild").Plugin}
 */
export function trimThree() {
  return {
    name: "trim-three",
    setup(build) {
      const unseen = new Set(Object.keys(STAND_INS));
      build.onLoad({ filter: /three.src.renderers/ }, ({ path }) => {
        const file = path.replaceAll("\\", "/").split("three/src/renderers/")[1];
        if (!Object.hasOwn(STAND_INS, file)) return undefined;
        unseen.delete(file);
        return { contents: STAND_INS[file] };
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
