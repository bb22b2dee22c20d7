import { methodsField, numberField } from "../fields.js";

/** @import { Method, Settings } from "../fields.js" */

const STEP = numberField("timeStep", 0.05, { min: 0.001, max: 1, unit: "s" });
const RATE = { min: 0.1, max: 10, unit: "rad/s" };

/** @type {(integrator: string, timeStep: number) => Method} */
const method = (integrator, timeStep) => ({ integrator, timeStep });

export const SIDES = ["A", "B"];

export const FIELDS = [
  methodsField("methodsA", [method("euler", 0.08), method("euler", 0.016)], STEP),
  methodsField("methodsB", [method("euler", 0.05), method("midpoint", 0.05)], STEP),
  numberField("angularRateA", 1, RATE),
  numberField("angularRateB", 1.2, RATE),
  numberField("duration", 25, { min: 1, max: 120, unit: "s" }),
];

/**
 * The simulations of one of the two orbits.
 * @param {Settings} settings
 * @param {string} side
 */
export const optionsOfSide = (settings, side) =>
  /** @type {Method[]} */ (settings[`methods${side}`]).map((one) => ({
    ...one,
    rig: "orbit",
    parameters: { angularRate: settings[`angularRate${side}`] },
  }));
