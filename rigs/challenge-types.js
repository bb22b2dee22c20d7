// What a rig's challenge.js may say.

/**
 * To a challenge, a link must stand. A carrier, such as a cart, can be asked to stay in the middle,
 * and to rest. Of a free value, such as a flywheel's, nothing is asked.
 * @typedef {"link" | "carrier" | "free"} Part
 */

/**
 * @typedef {object} PumpGains Of the starter that pumps energy.
 * @property {Record<string, number>} pushes The input for each link that is pumped.
 * @property {number} gain On the energy's error.
 * @property {number} spring On the driven joint, as is the damper.
 * @property {number} damper
 * @property {number} catchTilt rad
 * @property {number} catchEnergy
 */

/**
 * @typedef {object} Hints In challenge.js, listed in challenges.js: what cannot be worked out from
 *   the rig's description. Values of the state go by their names.
 * @property {Record<string, Part>} [parts] Where its rates are not those of its positions.
 * @property {Record<string, number>} [prices] The starters' Q, as shares of the price of time.
 * @property {string[]} [steering] The angle and the rate that the difference of two motors holds.
 * @property {(parameters: Record<string, number>) => Record<string, number>} [lying] Where it
 *   cannot hang. It lies within reach of linear feedback.
 * @property {PumpGains} [pump]
 */

export {};
