// three.js's renderer imports every shader and subsystem, used or not. The scene draws with raw
// shaders of its own, so those are replaced here by the least that the renderer still calls.
// Tests hold that each trim still saves bytes, and that the pixels are those of the whole library.
import fs from "node:fs";
import { parse, parseExpressionAt } from "acorn";

const NOTHING = "() {}";

/** @type {Record<string, string>} Replacements, by file under three/src/. */
const STAND_INS = {
  "renderers/shaders/ShaderChunk.js": "export const ShaderChunk = {};",
  "renderers/shaders/DFGLUTData.js": `export function getDFGLUT${NOTHING}`,
  "renderers/webgl/WebGLOutput.js": "export class WebGLOutput {}",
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

/** @type {Record<string, (source: string) => string>} Cuts in files that stay. */
const CUTS = {
  "renderers/webgl/WebGLProgram.js": (source) => assumed(source, "parameters.isRawShaderMaterial"),
  "renderers/webgl/WebGLTextures.js": (source) =>
    withoutMembers(
      // Textures here are canvases, and plain targets.
      source.replace(
        /\b(texture|renderTarget)\.is(Compressed|Data|Depth|Framebuffer|HTML|Video|WebGL)\w+/g,
        "false",
      ),
      ["setTexture2DArray", "setTexture3D", "setTextureCube"],
    ),
  "renderers/WebGLRenderer.js": (source) =>
    withoutMembers(source, [
      "compile",
      "compileAsync",
      "readRenderTargetPixels",
      "readRenderTargetPixelsAsync",
      "copyFramebufferToTexture",
      "copyTextureToTexture",
    ]),
  "materials/Material.js": (source) => withoutMethods(source, ["toJSON", "fromJSON"]),
  "core/Object3D.js": (source) => withoutMethods(source, ["toJSON"]),
  "objects/Mesh.js": (source) => withoutMethods(source, ["raycast", "_computeIntersections"]),
};

export const TRIMMED = Object.keys({ ...STAND_INS, ...CUTS });

/** What would draw wrongly, or not at all, without the parts above. */
const NEEDS_THE_WHOLE =
  /three\/(build\/|src\/(lights\/|scenes\/|core\/Raycaster|textures\/(Compressed|Video|HTML|Framebuffer)|materials\/(Mesh(?!Basic)|Line|Points|Sprite|Shadow)))/;

/**
 * Makes a condition true, so that the bundler drops its other branch.
 * @type {(source: string, condition: string) => string}
 */
export function assumed(source, condition) {
  const parts = source.split(`if ( ${condition} )`);
  if (parts.length === 2) return parts.join("if ( true )");
  throw new Error(`${condition} is no longer tested once; see trim-three.js.`);
}

/**
 * A call to one of these would throw, so a cut cannot change a picture in silence.
 * @type {(source: string, names: string[]) => string}
 */
export function withoutMethods(source, names) {
  return names.reduce((text, name) => {
    const { body } = parse(text, { ecmaVersion: "latest", sourceType: "module" });
    const method = body
      .flatMap((node) => (node.type === "ClassDeclaration" ? node.body.body : []))
      .find((member) => "key" in member && "name" in member.key && member.key.name === name);
    if (!method) throw new Error(`There is no longer a method ${name}; see trim-three.js.`);
    return text.slice(0, method.start) + text.slice(method.end);
  }, source);
}

/**
 * The same, for functions that a constructor gives to `this`.
 * @type {(source: string, names: string[]) => string}
 */
export function withoutMembers(source, names) {
  return names.reduce((text, name) => {
    const { 0: head, index } = new RegExp(`this\\.${name} = `).exec(text) ?? {};
    if (!head || !index) throw new Error(`There is no longer a member ${name}; see trim-three.js.`);
    const { end } = parseExpressionAt(text, index, { ecmaVersion: "latest" });
    return text.slice(0, index) + text.slice(end);
  }, source);
}

/**
 * Stops the build if three.js has moved a replaced file, or the scene has come to need one.
 * @param {string} [spared] One file to leave whole, to measure what its trim saves.
 * @returns {import("esbuild").Plugin}
 */
export function trimThree(spared) {
  return {
    name: "trim-three",
    setup(build) {
      const unseen = new Set(TRIMMED.filter((file) => file !== spared));
      build.onLoad({ filter: /node_modules.three.src/ }, ({ path }) => {
        const file = path.replaceAll("\\", "/").split("node_modules/three/src/")[1];
        if (!unseen.delete(file)) return undefined;
        return { contents: STAND_INS[file] ?? CUTS[file](fs.readFileSync(path, "utf8")) };
      });
      build.onEnd(({ metafile }) => {
        if (!metafile || spared) return undefined;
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
