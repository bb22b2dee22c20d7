import { Camera } from "three/src/cameras/Camera.js";
import { DoubleSide, GLSL3, NoBlending } from "three/src/constants.js";
import { RawShaderMaterial } from "three/src/materials/RawShaderMaterial.js";
import { Group } from "three/src/objects/Group.js";
import { Mesh } from "three/src/objects/Mesh.js";
import { WebGLRenderTarget } from "three/src/renderers/WebGLRenderTarget.js";
import { CanvasTexture } from "three/src/textures/CanvasTexture.js";
import { clamp, fromFrame, GROUND } from "../../engine/geometry.js";
import { boxAround, cornersOf } from "../parts.js";
import { screenBounds } from "../view.js";
import { edgeGeometry, faceGeometry, squareGeometry } from "./geometry.js";
import { occludersOf } from "./occluders.js";
import { useCorner } from "./renderer.js";
import { EDGES, FLAT, PLAIN, floorShader, shadowMapShader, solidShader } from "./shaders.js";
import { floorOf, frameUniforms } from "./uniforms.js";

/** @import { BufferGeometry, ShaderMaterialParameters, WebGLRenderer } from "three" */
/** @import { Vector } from "../../engine/geometry.js" */
/** @import { Picture } from "../painter.js" */
/** @import { Model } from "../parts.js" */
/** @import { Shader } from "./shaders.js" */

const SHADOW_MAP_SIZE = 128;
/** Pixels on a side that every WebGL 2 device can draw. A larger picture is drawn in tiles. */
const TILE = 2048;

/** One model in one look, as buffers and programs of one renderer. */
export class GlDrawing {
  /** @type {Record<string, { value: unknown }>} */
  #uniforms = {};
  /** @type {{ dispose(): void }[]} */
  #resources = [];
  #shadowMap = new WebGLRenderTarget(SHADOW_MAP_SIZE, SHADOW_MAP_SIZE, { depthBuffer: false });
  #scene = new Group();
  // The shaders project for themselves; three.js only wants to be handed a camera.
  #camera = new Camera();
  #model;
  #solid;
  #shadowCaster;
  #floor;
  #faces;
  #bodyCorners;

  /**
   * @param {WebGLRenderer} renderer
   * @param {Model} model
   * @param {string} look
   * @param {HTMLCanvasElement | null} logo
   * @param {boolean} plain Whether to save time on how the rig shades itself.
   */
  constructor(renderer, model, look, logo, plain) {
    this.renderer = renderer;
    this.#bodyCorners = model.bodies.map((parts) =>
      parts.length ? cornersOf(boxAround(parts.flatMap(cornersOf))) : [],
    );
    this.#model = model;
    this.#solid = look === "solid";

    const texture = logo && new CanvasTexture(logo);
    if (texture) {
      Object.assign(texture, { flipY: false, premultiplyAlpha: true, anisotropy: 4 });
      this.#resources.push(texture);
    }
    this.#resources.push(this.#shadowMap);
    this.#setUniforms({ logo: texture, shadowMap: this.#shadowMap.texture });

    const { sticks, slabs, plates, seams } = occludersOf(
      model,
      model.bodies.map(() => GROUND),
    );
    const counts = {
      sticks: sticks.length / 8,
      slabs: slabs.length / 8,
      plates: plates.length / 16,
      seams,
    };
    const flat = { depthTest: false, side: DoubleSide };
    this.#shadowCaster = this.#mesh(squareGeometry(), shadowMapShader(counts, plain), flat);
    this.#floor = this.#mesh(squareGeometry(), floorShader(counts), flat);
    this.#faces = this.#mesh(
      faceGeometry(model, this.#solid, plain),
      !this.#solid ? FLAT : plain ? PLAIN : solidShader(counts),
      {
        polygonOffset: !this.#solid,
      },
    );
    this.#scene.add(this.#floor, this.#faces);
    if (!this.#solid) this.#scene.add(this.#mesh(edgeGeometry(model), EDGES, { side: DoubleSide }));
  }

  /**
   * @param {BufferGeometry} geometry
   * @param {Shader} shader
   * @param {ShaderMaterialParameters} settings
   */
  #mesh(geometry, { vertex, fragment }, settings) {
    const material = new RawShaderMaterial({
      vertexShader: vertex,
      fragmentShader: fragment,
      glslVersion: GLSL3,
      blending: NoBlending,
      uniforms: this.#uniforms,
      ...settings,
    });
    this.#resources.push(geometry, material);
    return Object.assign(new Mesh(geometry, material), { frustumCulled: false });
  }

  /** @param {Record<string, unknown>} values */
  #setUniforms(values) {
    for (const [name, value] of Object.entries(values)) this.#uniforms[name] = { value };
  }

  /**
   * @param {CanvasRenderingContext2D} context With no transform.
   * @param {Picture} picture
   * @returns {number} The draw calls that it took.
   */
  draw(context, picture) {
    const { renderer } = this;
    // A technical drawing has a shadow only where it has a floor to stand on.
    const hasFloor = this.#solid || picture.view.photoRect !== null;
    this.#floor.visible = hasFloor && picture.palette.shadow[3] > 0;
    let needsShadowMap = this.#floor.visible;
    renderer.info.reset();

    const corners = this.#bodyCorners.flatMap((list, body) =>
      list.map((corner) => fromFrame(picture.frames[body], corner)),
    );
    const floor = floorOf(this.#model, picture, corners);
    this.#setUniforms(floor);
    if (this.#floor.visible) {
      const [x, y, width, depth] = floor.shaded;
      corners.push([x, y, 0], [x + width, y, 0], [x, y + depth, 0], [x + width, y + depth, 0]);
    }

    for (const tile of this.#tiles(context.canvas, picture, corners)) {
      const { left, top, width, height } = tile;
      const uniforms = frameUniforms(this.#model, this.#solid, picture, context.canvas, tile);
      this.#setUniforms(uniforms);
      // Faces seen edge-on would otherwise hide the inner half of their own outline.
      this.#faces.material.polygonOffsetFactor = uniforms.lineWidth / 2;
      if (needsShadowMap) {
        renderer.setRenderTarget(this.#shadowMap);
        renderer.clear();
        renderer.render(this.#shadowCaster, this.#camera);
        renderer.setRenderTarget(null);
        needsShadowMap = false;
      }
      useCorner(renderer, width, height);
      renderer.clear();
      renderer.render(this.#scene, this.#camera);
      const source = renderer.domElement;
      context.drawImage(source, 0, source.height - height, width, height, left, top, width, height);
    }
    return renderer.info.render.calls;
  }

  /**
   * The parts of the canvas that the rig and its shadow can touch. The rest is never drawn.
   * @param {HTMLCanvasElement} canvas
   * @param {Picture} picture
   * @param {Vector[]} corners Around both.
   */
  *#tiles(canvas, { view: { camera }, lineWidth }, corners) {
    const bounds = screenBounds(camera, corners) ?? {
      left: 0,
      top: 0,
      ...camera,
    };
    /** @type {(start: number, extent: number, box: number, pixels: number) => number[]} */
    const span = (start, extent, box, pixels) =>
      [start - 2 * lineWidth, start + extent + 2 * lineWidth].map((edge) =>
        clamp(Math.round((edge / box) * pixels), 0, pixels),
      );
    const [first, right] = span(bounds.left, bounds.width, camera.width, canvas.width);
    const [start, bottom] = span(bounds.top, bounds.height, camera.height, canvas.height);
    for (let top = start; top < bottom; top += TILE) {
      for (let left = first; left < right; left += TILE) {
        yield {
          left,
          top,
          width: Math.min(TILE, right - left),
          height: Math.min(TILE, bottom - top),
        };
      }
    }
  }

  dispose() {
    for (const resource of this.#resources) resource.dispose();
  }
}
