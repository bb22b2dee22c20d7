import { choiceField, evenStops, sliderField } from "../fields.js";
import { FAULT_FIELDS, faultsOption } from "./faults.js";

/** @import { Settings } from "../fields.js" */

export const LENGTHS = evenStops(0.1, 0.8, 0.005);
const LEAST_COUNTS = 16;

const encoderCounts = sliderField("encoderCounts", 0, {
  stops: [...evenStops(4, 14, 1).map((bits) => 2 ** bits), 0],
  whole: true,
  zero: "exactState",
});

export const FIELDS = [
  choiceField("controller", "optimal", ["optimal", "switching"]),
  choiceField("start", "hanging", ["hanging", "upright"]),
  sliderField("length1", 0.485, { stops: LENGTHS, unit: "m" }),
  sliderField("length2", 0.2, { stops: LENGTHS, unit: "m" }),
  sliderField("maxAcceleration", 30, { stops: evenStops(1, 60, 1), unit: "rad/s²" }),
  sliderField("timeWeight", 100, {
    stops: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000],
    applies: ({ controller }) => controller === "optimal",
  }),
  sliderField("delay", 0, { stops: evenStops(0, 0.2, 0.002), unit: "s" }),
  {
    ...encoderCounts,
    /** @param {string} text */
    read(text) {
      const counts = encoderCounts.read(text);
      return counts > 0 && counts < LEAST_COUNTS ? undefined : counts;
    },
  },
  sliderField("modelError", 0, { stops: evenStops(-70, 70, 1), unit: "%" }),
  ...FAULT_FIELDS,
];

/** rad. Exactly upright, even a loop that cannot hold the rods would seem to. */
const LEAN = 0.01;

/** @param {Settings} settings */
export function optionsOf(settings) {
  const { controller, length1, length2, maxAcceleration, timeWeight, delay } = settings;
  const error = settings.modelError / 100;
  const angles = settings.start === "upright" ? [Math.PI + LEAN, Math.PI] : [0, 0];
  return {
    rig: "twin-rotary",
    controller,
    state: [...angles, 0, 0, 0, 0],
    parameters: { length1, length2, maxAcceleration },
    // In opposite directions, which matters most: balance depends on the ratio of the lengths.
    model: { length1: length1 * (1 + error), length2: length2 * (1 - error) },
    timeWeight,
    delay,
    encoderCounts: settings.encoderCounts || undefined,
    faults: faultsOption(settings),
  };
}
