// Hears of all that a page or a device does to how the element looks.
import { lossListeners } from "../scene/gl/renderer.js";

/** @import { LiveScene } from "./live-scene.js" */
/** @import { Shell } from "./shell.js" */

/**
 * @param {LiveScene} scene
 * @param {Shell} shell
 * @param {AbortSignal} signal
 */
export function watchSurroundings(scene, shell, signal) {
  const refresh = () => scene.refresh();
  const sizes = new ResizeObserver(() => scene.resize());
  try {
    // Also changes with CSS zoom, and on moving to a sharper screen.
    sizes.observe(shell.stage, { box: "device-pixel-content-box" });
  } catch {
    sizes.observe(shell.stage);
  }
  lossListeners.add(refresh);
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    lossListeners.delete(refresh);
  });

  /** @type {(target: EventTarget, type: string, listener: (event: Event) => void) => void} */
  const on = (target, type, listener) => target.addEventListener(type, listener, { signal });
  on(shell.probes, "transitionend", refresh);
  on(shell.canvas, "contextrestored", refresh);
  // Zooming changes the pixel ratio, and not always the size.
  on(window, "resize", refresh);
  // An ancestor, such as a lightbox, may have been scaled.
  for (const type of ["transitionend", "animationend"]) {
    on(
      window,
      type,
      ({ target }) => target instanceof Node && target.contains(scene.host) && refresh(),
    );
  }
  on(window, "beforeprint", () => shell.print(scene.run && scene.display.forPaper()));
  on(window, "afterprint", () => shell.print(undefined));
}
