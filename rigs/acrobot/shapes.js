import { motorLinks } from "../pendubot/motor-links.js";

/** @import { Dimensions, Model } from "../../web/scene/parts.js" */

/** @type {(dimensions: Dimensions) => Model} */
export const modelOf = (dimensions) => motorLinks(dimensions, "elbow");
