// The rigs on which the challenges and their starters are tested, each with what they need to know
// beyond its description. Most need nothing.
import pendubot from "./pendubot/challenge.js";
import twinRotary from "./twin-rotary/challenge.js";
import twoWheeler from "./two-wheeler/challenge.js";

/** @type {Record<string, import("./challenge-types.js").Hints>} */
export default {
  "twin-rotary": twinRotary,
  "cart-pole": {},
  "double-cart-pole": {},
  "triple-cart-pole": {},
  furuta: {},
  "reaction-wheel": {},
  "two-wheeler": twoWheeler,
  pendubot,
  acrobot: {},
};
