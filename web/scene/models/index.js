import { acrobot } from "./acrobot.js";
import { doublePendulum } from "./double-pendulum.js";
import { orbit } from "./orbit.js";
import { pendubot } from "./pendubot.js";
import { twinRotary } from "./twin-rotary.js";

/** @import { Dimensions, Model } from "../parts.js" */

/**
 * One model for each of the engine's rigs, by the rig's name.
 * @type {Record<string, (dimensions: Dimensions) => Model>}
 */
export const MODELS = {
  "twin-rotary": twinRotary,
  "double-pendulum": doublePendulum,
  pendubot,
  acrobot,
  orbit,
};
