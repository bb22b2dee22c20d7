import { FIVE_METHODS, choiceField, numberField, switchField } from "../fields.js";

/** @import { Settings } from "../fields.js" */

/** @param {Settings} settings */
const isOrbit = ({ rig }) => rig === "orbit";

export const FIELDS = [
  choiceField("rig", "double-pendulum", ["double-pendulum", "orbit"]),
  numberField("pendulumStep", 0.002, {
    ...{ min: 0.0005, max: 0.1, unit: "s" },
    applies: (settings) => !isOrbit(settings),
  }),
  numberField("orbitStep", 0.1, { min: 0.001, max: 1, unit: "s", applies: isOrbit }),
  switchField("rateFirst"),
];

/** @type {Record<string, string>} */
const TEXTBOOK_FORMS = { "symplectic-euler": "rate-first-euler", verlet: "rate-first-verlet" };

/**
 * The five simulations.
 * @param {Settings} settings
 */
export const runsOf = (settings) =>
  FIVE_METHODS.map((method) => ({
    rig: settings.rig,
    integrator: (settings.rateFirst && TEXTBOOK_FORMS[method]) || method,
    timeStep: isOrbit(settings) ? settings.orbitStep : settings.pendulumStep,
  }));
