import { motorLinks } from "./motor-links.js";

/** @import { Dimensions, Model } from "../../web/scene/parts.js" */

/** @type {(dimensions: Dimensions) => Model} */
export const modelOf = (dimensions) => motorLinks(dimensions, "shoulder");
