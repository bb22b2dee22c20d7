import { motorLinks } from "./motor-links.js";

/** @import { Dimensions, Model } from "../parts.js" */

/** @type {(dimensions: Dimensions) => Model} */
export const pendubot = (dimensions) => motorLinks(dimensions, "shoulder");
