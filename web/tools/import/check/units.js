// The units that a model was written in. Every likely set of them is tried, and the one that leaves the
// least doubt is taken, as far as no other comes near it.
import { length, scale } from "../../../engine/geometry.js";
import { jointsOf } from "../../../engine/rig-file.js";
import { brief, listed, quote } from "../notes.js";
import { converted, largeKindsOf } from "./conversion.js";
import { doubtOf, drawnShares } from "./doubt.js";
import { segmentsOf, sizeOf, spacingOf } from "./segments.js";

/** @import { Context, Reading } from "../types.js" */
/** @import { Conversion, Factors } from "./conversion.js" */

/**
 * @typedef {object} Unit
 * @property {string} name
 * @property {number} factor It gives the SI unit.
 * @property {number} doubt The rarer it is in models, the more.
 * @property {boolean} [isUnsafe] It is only named, since something else may explain the same numbers.
 */
/** @typedef {Record<keyof Factors, Unit>} Units */
/** @typedef {{ units: Units, doubt: number }} Guess */

/** @type {(name: string, factor: number, doubt: number, isUnsafe?: boolean) => Unit} */
const unit = (name, factor, doubt, isUnsafe) => ({ name, factor, doubt, isUnsafe });

const SI = unit("SI", 1, 0);
/** Centimetres and inches are too close to be told apart by a rig's size. */
const SMALL_LENGTHS = [
  unit("millimetres", 1e-3, 1),
  unit("centimetres", 0.01, 2, true),
  unit("inches", 0.0254, 2, true),
];
const SHRUNK = unit("metres, though their scale is for millimetres", 1000, 1.5);
const GRAMS = unit("grams", 1e-3, 1.2);
const INERTIAS = [
  unit("kg·mm²", 1e-6, 1),
  unit("g·mm²", 1e-9, 1),
  unit("kg·cm²", 1e-4, 1.5),
  unit("g·cm²", 1e-7, 1.5),
  // A geared rotor can make an inertia as large.
  unit("g·m²", 1e-3, 1.5, true),
  unit("kg·in²", 0.0254 ** 2, 1.5, true),
];

/** A unit is clear where every guess with another leaves this much more doubt. */
const MARGIN = 0.6;
/** A lighter model is in kilograms, whatever its shapes. */
const LEAST_GRAMS = 12;
/** In metres. Meshes whose spans all lie between these are in metres. */
const [SMALLEST_MESH, LARGEST_MESH] = [0.005, 1.5];
/** In metres. */
const LARGEST_RIG = 5;
/** Meshes that reach this many times too far, or too short, are named. */
const [TOO_LARGE, TOO_SMALL] = [8, 50];

/** @type {Record<string, string>} */
const KINDS = {
  joints: "the joints' places",
  rails: "the slides' travel",
  centres: "the centres of mass",
  shapes: "the shapes",
};

/** @type {(units: Units) => Factors} */
const factorsOf = ({ lengths, meshes, masses, inertias }) => ({
  lengths: lengths.factor,
  meshes: meshes.factor,
  masses: masses.factor,
  inertias: inertias.factor,
});

/**
 * The best first. One that begins with more doubt than an earlier one ends with is not tried, so a
 * sound model takes few tries.
 * @type {(choices: Record<keyof Units, Unit[]>, convert: (units: Units) => Conversion) => Guess[]}
 */
function guessesOf(choices, convert) {
  const all = choices.lengths.flatMap((lengths) =>
    choices.meshes.flatMap((meshes) =>
      choices.masses.flatMap((masses) =>
        choices.inertias.map((inertias) => {
          // A program that writes small lengths often writes grams, and its meshes and inertias follow.
          const isDerived =
            Math.abs((masses.factor * lengths.factor ** 2) / inertias.factor - 1) < 1e-9;
          const ofMasses = lengths === SI ? masses.doubt : masses.doubt / 3;
          const doubt =
            lengths.doubt +
            ofMasses +
            (meshes === lengths ? 0 : meshes.doubt) +
            (isDerived ? 0 : inertias.doubt);
          return { units: { lengths, meshes, masses, inertias }, doubt };
        }),
      ),
    ),
  );
  let least = Infinity;
  const tried = [];
  for (const { units, doubt } of all.sort((a, b) => a.doubt - b.doubt)) {
    if (doubt > least + MARGIN) break;
    tried.push({ units, doubt: doubt + doubtOf(convert(units)) });
    least = Math.min(least, tried[tried.length - 1].doubt);
  }
  return tried.sort((a, b) => a.doubt - b.doubt).filter(({ doubt }) => doubt <= least + MARGIN);
}

/**
 * A kind whose unit is not clear stays as it is, and so do those that depend on it. Meshes only draw, so
 * their best guess serves.
 * @type {(choices: Record<keyof Units, Unit[]>, convert: (units: Units) => Conversion, context: Context) => Units}
 */
function chooseUnits(choices, convert, context) {
  const guesses = guessesOf(choices, convert);
  const { units } = guesses[0];
  const order = /** @type {const} */ (["lengths", "masses", "inertias"]);
  // Heavy masses that are drawn small look like grams, so the lengths or the inertias must bear those out.
  const isAlone = units.lengths === SI && units.inertias === SI;
  const unclear = order
    .filter((kind) => choices[kind].length > 1 && units[kind] !== SI)
    .find(
      (kind) =>
        units[kind].isUnsafe ||
        isAlone ||
        guesses.some((guess) => guess.units[kind] !== units[kind]),
    );
  if (!unclear) return units;
  const names = new Set(
    guesses
      .map((guess) => guess.units[unclear])
      .filter((one) => one !== SI)
      .map(({ name }) => name),
  );
  context.notes.add(
    "units",
    `The ${unclear} are too large for the rest of the model, and were kept. Check whether their unit is ${[...names].join(" or ")}`,
  );
  const kept = order.slice(order.indexOf(unclear)).map((kind) => [kind, [SI]]);
  return chooseUnits({ ...choices, ...Object.fromEntries(kept) }, convert, context);
}

/**
 * A model that states gravity in another unit uses that throughout, in its forces too.
 * @type {(model: Reading, factor: number) => void}
 */
function convertForces(model, factor) {
  model.gravity = scale(model.gravity, factor);
  const joints = jointsOf(model);
  const ofForce = new Map(
    joints.map(({ name, type }) => [name, type === "hinge" ? factor ** 2 : factor]),
  );
  for (const joint of joints) {
    joint.friction *= Number(ofForce.get(joint.name));
    for (const key of /** @type {const} */ (["damping", "armature", "stiffness"]))
      if (joint.type === "hinge") joint[key] *= factor ** 2;
  }
  const { readMotors } = model;
  model.readMotors = () =>
    readMotors().map((motor) => {
      const ofOwn = Number(ofForce.get(motor.joint));
      const { limit, resistance, gear = 1 } = motor;
      if (!resistance) return { ...motor, limit: limit * ofOwn };
      // Each volt gives the converted force, and a slide's gear is now for a metre.
      return { ...motor, resistance: resistance / factor ** 2, gear: (gear * ofOwn) / factor ** 2 };
    });
}

/** @type {(units: Units, result: Conversion, context: Context) => void} */
function noteUnits({ masses, inertias }, { reweighed, settled }, { notes }) {
  if (masses !== SI)
    notes.add(
      "units",
      `The masses are too large for the rig's size, so their unit was taken to be ${masses.name}`,
    );
  for (const { name } of settled)
    notes.add("units", "Masses that came from oversized shapes shrank with them", quote(name));
  for (const { name } of reweighed)
    notes.add(
      "units",
      `Inertias are too large for their masses, so their unit was taken to be ${inertias.name}`,
      quote(name),
    );
}

/** What no unit explains. @type {(model: Reading, context: Context) => void} */
function noteMisfits({ bodies }, { notes, store }) {
  const segments = segmentsOf(bodies, store);
  const size = sizeOf(segments);
  if (size > LARGEST_RIG)
    notes.add(
      "units",
      `A link is ${brief(size)} m long, which is large for a rig. Check the model's units`,
    );
  drawnShares(segments).forEach((share, i) => {
    if (share < TOO_LARGE && share > 1 / TOO_SMALL) return;
    for (const shape of segments[i].shapes) {
      if (shape.type !== "mesh") continue;
      const { file, span } = store.get(shape.mesh);
      if (share > 1 ? span < LARGEST_MESH : span > SMALLEST_MESH) continue;
      notes.add(
        "units",
        "Meshes are far larger or smaller than the joints and masses say. Check their unit",
        quote(file),
      );
    }
  });
}

/**
 * Turns a model's numbers and its meshes into SI units.
 * @type {(model: Reading, context: Context) => void}
 */
export function checkUnits(model, context) {
  const { notes, store } = context;
  const segments = segmentsOf(model.bodies, store);
  const stated = SMALL_LENGTHS.find(
    ({ factor }) => Math.abs(length(model.gravity) * factor - 9.81) < 0.5,
  );
  const kinds = stated
    ? { joints: true, rails: true, centres: true, shapes: true }
    : largeKindsOf(model, store);
  // One large step between joints among ordinary ones is a slip, and no unit.
  const isMixed = kinds.joints && segments.map(spacingOf).some((step) => step > 0.02 && step < 1);
  const mass = segments
    .flatMap(({ masses }) => masses)
    .reduce((sum, { body }) => sum + body.mass, 0);
  const spans = [...store.meshes.values()].map(({ span }) => span);
  const choices = {
    lengths:
      (kinds.joints || kinds.centres || kinds.shapes) && !isMixed ? [SI, ...SMALL_LENGTHS] : [SI],
    meshes: [
      SI,
      ...(spans.some((one) => one > LARGEST_MESH) ? SMALL_LENGTHS : []),
      ...(spans.some((one) => one < SMALLEST_MESH) ? [SHRUNK] : []),
    ],
    masses: mass < LEAST_GRAMS ? [SI] : [SI, GRAMS],
    inertias: [SI, ...INERTIAS],
    ...(stated && {
      lengths: [stated],
      masses: [SI],
      inertias: [unit(`kg times square ${stated.name}`, stated.factor ** 2, 0)],
    }),
  };
  const convert = (/** @type {Units} */ units) => converted(model, store, factorsOf(units), kinds);
  const units = chooseUnits(choices, convert, context);

  if (Object.values(units).some((one) => one !== SI)) {
    const result = convert(units);
    Object.assign(model, { bodies: result.bodies, shapes: result.shapes });
    for (const mesh of [...store.meshes.keys()].filter((name) => result.factorOfMesh(name) !== 1)) {
      store.rescale(mesh, units.meshes.factor);
      notes.add(
        "units",
        `To fit the joints and masses, the unit of these meshes was taken to be ${units.meshes.name}`,
        quote(store.get(mesh).file),
      );
    }
    noteUnits(units, result, context);
  }
  if (stated) {
    convertForces(model, stated.factor);
    notes.add(
      "units",
      `The model's gravity shows that its unit is ${stated.name}, so it was converted to metres`,
    );
  } else if (units.lengths !== SI) {
    notes.add(
      "units",
      `Lengths are too large for metres, so their unit was taken to be ${units.lengths.name}. Motors, friction and springs were left as they are`,
      listed(Object.entries(kinds).flatMap(([kind, isLarge]) => (isLarge ? KINDS[kind] : []))),
    );
  }
  noteMisfits(model, context);
}
