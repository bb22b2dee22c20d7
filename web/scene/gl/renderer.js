// Browsers allow a page only a few WebGL contexts, so all scenes share one. Each draws in its
// corner and copies the result to a 2D canvas of its own.
//
// three.js is imported by file: its main entry adds a global to the page.
import { WebGLRenderer } from "three/src/renderers/WebGLRenderer.js";

/** A context that is lost this often within `LOSS_MEMORY` ms is given a rest. */
const MOST_LOSSES = 4;
const LOSS_MEMORY = 20_000;

/** @type {WebGLRenderer | undefined} */
let renderer;
let unavailable = false;
/** @type {number[]} */
let lossTimes = [];
let wasAsked = false;
/** Names the picture that the canvas holds. */
let held = "";

/**
 * Called when the context is lost or refuses the shaders, so that scenes at rest draw again.
 * @type {Set<() => void>}
 */
export const lossListeners = new Set();

function redrawAll() {
  for (const listener of lossListeners) listener();
}

/** The page's renderer, or undefined without WebGL 2. A lost context is replaced by a new one. */
export function sharedRenderer() {
  wasAsked = true;
  if (unavailable) return undefined;
  const now = performance.now();
  if (renderer?.getContext().isContextLost()) {
    renderer.dispose();
    renderer = undefined;
    lossTimes.push(now);
  }
  if (renderer) return renderer;

  lossTimes = lossTimes.filter((time) => now - time < LOSS_MEMORY);
  if (lossTimes.length >= MOST_LOSSES) return undefined;
  renderer = createRenderer();
  // While a graphics driver restarts there is no context either, but that passes.
  if (!renderer && lossTimes.length) lossTimes.push(now);
  else unavailable = !renderer;
  return renderer;
}

/** Whether `sharedRenderer` still has its slow first call to come. */
export const isUntried = () => !wasAsked;

function createRenderer() {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2", {
    antialias: true,
    powerPreference: "low-power",
    // A picture may be copied in a later task than the one that drew it.
    preserveDrawingBuffer: true,
  });
  if (!context || context.isContextLost()) return undefined;
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    // Keeps three.js from logging it on the host's console.
    event.stopImmediatePropagation();
    redrawAll();
  });
  const created = new WebGLRenderer({ canvas, context, alpha: true });
  created.debug.onShaderError = () => {
    unavailable = true;
    queueMicrotask(redrawAll);
  };
  // With no background, each drawing clears for itself.
  created.autoClear = false;
  created.state.buffers.color.setClear(0, 0, 0, 0, true);
  created.sortObjects = false;
  created.info.autoReset = false;
  return created;
}

/**
 * Makes the lower left corner of the shared canvas the viewport, growing the canvas if need be.
 * @param {WebGLRenderer} target
 * @param {import("../projection.js").Size} size
 * @param {string} picture All that the pixels to be drawn depend on.
 * @returns {boolean} False if the corner holds that picture already.
 */
export function claimCorner(target, { width, height }, picture) {
  if (picture === held) return false;
  held = picture;
  const canvas = target.domElement;
  if (width > canvas.width || height > canvas.height) {
    target.setSize(Math.max(width, canvas.width), Math.max(height, canvas.height), false);
  }
  target.setViewport(0, 0, width, height);
  return true;
}

/** Gives back the memory of the largest picture so far. The next frame takes what it needs. */
export function shrinkRenderer() {
  held = "";
  renderer?.setSize(1, 1, false);
}

/** Returns once the GPU has done all that it was given, so that a clock can time it. */
export function waitForRenderer() {
  const gl = renderer?.getContext();
  gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}
