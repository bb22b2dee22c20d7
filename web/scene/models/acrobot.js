import { motorLinks } from "./motor-links.js";

/** @import { Dimensions, Model } from "../parts.js" */

/** @type {(dimensions: Dimensions) => Model} */
export const acrobot = (dimensions) => motorLinks(dimensions, "elbow");
