// What the challenges need to know of a rig beyond its description. Most rigs need no line here.
import pendubot from "./pendubot/challenge.js";
import twinRotary from "./twin-rotary/challenge.js";
import twoWheeler from "./two-wheeler/challenge.js";

/** @type {Record<string, import("./challenge-types.js").Hints>} */
export default { pendubot, "twin-rotary": twinRotary, "two-wheeler": twoWheeler };
