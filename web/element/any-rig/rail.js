// Sends a cart along its rail, or a ball along its beam, by a tap or by keys, and marks the place.
import { add, clamp, cross, dot, length, scale, subtract } from "../../engine/geometry.js";
import { drawPlace } from "../../scene/annotations.js";
import { framesOf } from "../../scene/parts.js";
import { cameraBasis, depthOf, pixelRay, projectPoint } from "../../scene/projection.js";
import { ARM, REACH, distance, rounded } from "../hand.js";

/** @import { Pixel } from "../../scene/projection.js" */
/** @import { Hand } from "../hand.js" */
/** @import { Gesture, Hooks, Model, Simulation } from "../types.js" */

/** Presses of a key that cross the rail. */
const STRIDES = 8;
/** Of the usual knock, which would throw a load over its crane. */
const KNOCK_ON_LOAD = 0.4;

/**
 * What it is that goes to a place. For a crane or a ball, that is the main thing to try.
 * @param {Simulation} simulation
 * @returns {"cart" | "crane" | "ball" | undefined} Undefined where nothing can be sent along a rail.
 */
export function travellerOf({ rig, options }) {
  const { type } = rig.joints.find(({ name }) => name === rig.placed) ?? {};
  if (type !== "slide" || options.controller !== "optimal") return undefined;
  if (rig.placed !== rig.steerable) return "ball";
  return rig.file?.goal?.includes("up") === false ? "crane" : "cart";
}

/**
 * @param {Simulation} simulation
 * @param {Model} model
 * @returns {Hooks}
 */
export function railHooks(simulation, model) {
  const traveller = travellerOf(simulation);
  if (!traveller || !model.rail) return {};
  const { body, travel } = model.rail;
  const index = body - 1;
  /** m from a trolley down to the end of all that it carries. */
  const drop = simulation.rig.links.reduce(
    (sum, _, i) =>
      sum + length(subtract(simulation.pointOn(i + 1, 1), simulation.pointOn(i + 1, 0))),
    0,
  );

  /** @type {(position: number) => Gesture} */
  const goTo = (position) => ({
    type: "goTo",
    spot: [clamp(rounded(position), travel[0], travel[1]) + 0],
  });

  /**
   * The position that is straight above or below a pixel, and where that is on the screen.
   * @type {(hand: Hand, pixel: Pixel) => { position: number, onRail: Pixel }}
   */
  function placeAt({ camera, frames, state }, pixel) {
    const [{ origin, axes }, ray] = [frames[body], pixelRay(camera, pixel)];
    const normal = cross(axes[0], [0, 0, 1]);
    const toEye = subtract(ray.origin, origin);
    const hit = add(toEye, scale(ray.direction, -dot(toEye, normal) / dot(ray.direction, normal)));
    // Seen along the rail, no pixel tells one place from another.
    const position = clamp(state[index] + (dot(hit, axes[0]) || 0), travel[0], travel[1]);
    const point = add(origin, scale(axes[0], position - state[index]));
    return { position, onRail: projectPoint(camera, point) };
  }

  return {
    ...(traveller === "crane" && { knockShare: KNOCK_ON_LOAD }),

    tap(hand, pixel, part) {
      if (part && !(traveller === "ball" && part.link === ARM)) return undefined;
      const { position, onRail } = placeAt(hand, pixel);
      return traveller === "crane" || distance(pixel, onRail) <= REACH ? goTo(position) : undefined;
    },

    grab(hand, _, part) {
      if (part.link !== -body) return undefined;
      /** @type {(pixel: Pixel) => Gesture} */
      const lead = (pixel) => goTo(placeAt(hand, pixel).position);
      const [before = (travel[0] + travel[1]) / 2] = hand.simulation.spot ?? [];
      return Object.assign(lead, { undo: goTo(before) });
    },

    key({ camera, frames, state, simulation: { spot } }, { key, shiftKey }, chosen) {
      const side = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (!side || (chosen === ARM ? !shiftKey : shiftKey || traveller === "cart"))
        return undefined;
      const sense = dot(frames[body].axes[0], cameraBasis(camera).right) < 0 ? -1 : 1;
      return goTo((spot?.[0] ?? state[index]) + (sense * side * (travel[1] - travel[0])) / STRIDES);
    },

    annotate(context, camera, palette, run) {
      const { spot, state } = run;
      if (!spot) return;
      // The mark fades as it is reached.
      const away = Math.abs(spot[0] - state[index]) / (travel[1] - travel[0]);
      state[index] = spot[0];
      const { origin } = framesOf(model, run.poses(state))[body];
      const points = traveller === "crane" ? [origin, add(origin, [0, 0, -drop])] : [origin];
      if (points.some((point) => depthOf(camera, point) <= 0)) return;
      const pixels = points.map((point) => projectPoint(camera, point));
      drawPlace(context, palette, pixels, clamp(25 * away - 0.5, 0, 1));
    },
  };
}
