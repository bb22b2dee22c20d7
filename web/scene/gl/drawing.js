import { Camera } from "three/src/cameras/Camera.js";
import { DoubleSide } from "three/src/constants.js";
import { Group } from "three/src/objects/Group.js";
import { Mesh } from "three/src/objects/Mesh.js";
import { WebGLRenderTarget } from "three/src/renderers/WebGLRenderTarget.js";
import { CanvasTexture } from "three/src/textures/CanvasTexture.js";
import { clamp, fromFrame, GROUND } from "../../engine/geometry.js";
import { boxAround, cornersOf } from "../parts.js";
import { eachSurface } from "../surface.js";
import { screenBounds } from "../view.js";
import { edgeGeometry, faceGeometry, squareGeometry } from "./geometry.js";
import { materialOf, setUniforms } from "./materials.js";
import { occludersOf } from "./occluders.js";
import { claimCorner } from "./renderer.js";
import { EDGES, FLAT, PLAIN, floorShader, shadowMapShader, solidShader } from "./shaders.js";
import { untilIdle } from "./turns.js";
import { floorOf, frameUniforms } from "./uniforms.js";

/** @import { ShaderMaterialParameters, WebGLRenderer } from "three" */
/** @import { Vector } from "../../engine/geometry.js" */
/** @import { Picture } from "../painter.js" */
/** @import { Model } from "../parts.js" */
/** @import { Size } from "../projection.js" */
/** @import { Shader } from "./shaders.js" */

const SHADOW_MAP_SIZE = 128;
/** Pixels on a side that every WebGL 2 device can draw. A larger picture is drawn in tiles. */
const TILE = 2048;

/** The materials that have been rehearsed. Some drivers compile most at the first draw. */
const warm = new WeakSet();

/** One model in one look, as buffers and programs of one renderer. */
export class GlDrawing {
  #shadowMap = new WebGLRenderTarget(SHADOW_MAP_SIZE, SHADOW_MAP_SIZE, { depthBuffer: false });
  #scene = new Group();
  // The shaders project for themselves; three.js only wants to be handed a camera.
  #camera = new Camera();
  #building = this.#build();
  #isRehearsed = false;
  #isDisposed = false;
  /** The draw calls of its last picture. */
  #calls = 0;
  #model;
  #solid;
  #plain;
  #logo;
  /** The shadow's map, the floor, the faces, and in the lines look the edges. */
  #meshes;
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
    this.#plain = plain;
    const upload = { flipY: false, premultiplyAlpha: true, anisotropy: 4 };
    this.#logo = logo && Object.assign(new CanvasTexture(logo), upload);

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
    /** @type {(shader: Shader, settings?: ShaderMaterialParameters) => Mesh<any, any>} */
    const mesh = (shader, settings = {}) =>
      Object.assign(new Mesh(squareGeometry(), materialOf(renderer, shader, settings)), {
        frustumCulled: false,
      });
    const flat = { depthTest: false, side: DoubleSide };
    this.#meshes = [
      mesh(shadowMapShader(counts, plain), flat),
      mesh(floorShader(counts), flat),
      ...(this.#solid
        ? [mesh(plain ? PLAIN : solidShader(counts))]
        : [mesh(FLAT, { polygonOffset: true }), mesh(EDGES, { side: DoubleSide })]),
    ];
    this.#scene.add(...this.#meshes.slice(1));
  }

  /** Gives the rig its shapes. A rehearsal takes these steps one by one, and `draw` takes the rest. */
  *#build() {
    const [, , faces, edges] = this.#meshes;
    const surfaces = [];
    for (const surface of eachSurface(this.#model, this.#solid, this.#plain)) {
      surfaces.push(surface);
      yield;
    }
    faces.geometry = faceGeometry(surfaces, this.#solid);
    yield;
    if (edges) edges.geometry = edgeGeometry(surfaces);
  }

  /** Whether drawing would wait for no shader. */
  get isWarm() {
    return this.#isRehearsed || this.#meshes.every(({ material }) => warm.has(material));
  }

  /**
   * Draws a picture ahead, so that `draw` has only to copy it. After this it is warm.
   * @param {() => [canvas: Size, picture: Picture]} sample Asked at the last moment.
   */
  *rehearsal(sample) {
    const { renderer, isWarm } = this;
    // Even if it fails, it is not tried again.
    this.#isRehearsed = true;
    if (!isWarm) {
      yield () => true;
      for (const mesh of this.#meshes) yield void renderer.compile(mesh, this.#camera);
      yield* untilIdle(renderer);
      // Each of these questions waits for all that the GPU has been given, so they come first.
      for (const program of /** @type {any[]} */ (renderer.info.programs)) {
        if (program.isReady() === false) yield () => program.isReady() !== false;
        yield void program.getUniforms();
      }
      if (!this.#isDisposed) renderer.initRenderTarget(this.#shadowMap);
    }
    yield* this.#building;
    if (!isWarm) yield () => true;
    if (this.#isDisposed) return;
    this.#render(...sample());
    yield* untilIdle(renderer);
    for (const { material } of this.#meshes) warm.add(material);
  }

  /**
   * @param {CanvasRenderingContext2D} context With no transform.
   * @param {Picture} picture
   * @returns {number} The draw calls that it took.
   */
  draw(context, picture) {
    while (!this.#building.next().done);
    this.#render(context.canvas, picture, context);
    return this.#calls;
  }

  /**
   * @param {Size} canvas
   * @param {Picture} picture
   * @param {CanvasRenderingContext2D} [context] Gets a copy.
   */
  #render(canvas, picture, context) {
    const { renderer } = this;
    const [shadowCaster, floor, faces] = this.#meshes;
    // A technical drawing has a shadow only where it has a floor to stand on.
    const hasFloor = this.#solid || picture.view.photoRect !== null;
    floor.visible = hasFloor && picture.palette.shadow[3] > 0;
    let needsShadowMap = floor.visible;
    renderer.info.reset();

    const corners = this.#bodyCorners.flatMap((list, body) =>
      list.map((corner) => fromFrame(picture.frames[body], corner)),
    );
    const patches = floorOf(this.#model, picture, corners);
    setUniforms({ ...patches, logo: this.#logo, shadowMap: this.#shadowMap.texture });
    if (floor.visible) {
      const [x, y, width, depth] = patches.shaded;
      corners.push([x, y, 0], [x + width, y, 0], [x, y + depth, 0], [x + width, y + depth, 0]);
    }

    for (const tile of this.#tiles(canvas, picture, corners)) {
      const { left, top, width, height } = tile;
      const uniforms = frameUniforms(this.#model, this.#solid, picture, canvas, tile);
      // First, since a resize waits for all that the GPU has been given.
      if (claimCorner(renderer, tile, JSON.stringify([this.#scene.id, uniforms]))) {
        setUniforms(uniforms);
        // Faces seen edge-on would otherwise hide the inner half of their own outline.
        faces.material.polygonOffsetFactor = uniforms.lineWidth / 2;
        if (needsShadowMap) {
          renderer.setRenderTarget(this.#shadowMap);
          renderer.clear();
          renderer.render(shadowCaster, this.#camera);
          renderer.setRenderTarget(null);
          needsShadowMap = false;
        }
        renderer.clear();
        renderer.render(this.#scene, this.#camera);
        this.#calls = renderer.info.render.calls;
      }
      // The corner holds only one tile.
      if (!context) return;
      const source = renderer.domElement;
      context.drawImage(source, 0, source.height - height, width, height, left, top, width, height);
    }
  }

  /**
   * The parts of the canvas that the rig and its shadow can touch. The rest is never drawn.
   * @param {Size} canvas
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
    this.#isDisposed = true;
    this.#building.return();
    for (const { geometry } of this.#meshes) geometry.dispose();
    this.#shadowMap.dispose();
    this.#logo?.dispose();
  }
}
