// The rig file: a mechanism as plain JSON in SI units, with z up. docs/rig-file.md is its manual.
import { checkChoice, checkList, checkNumber, checkRecord, refusal } from "./checks.js";
import { DEGREE } from "./geometry.js";
import { isPossibleInertia } from "./inertia.js";
import { decodeMesh } from "./rig-mesh.js";

/** @import { Range } from "./checks.js" */
/** @import { StoredMesh } from "./rig-mesh.js" */

/**
 * A shape is drawn, and has no mass. A box's `size` is its full edges; a colour is "#rrggbb".
 * Meshes and finishes are of version 2.
 * @typedef {{ colour: string | null, finish?: (typeof RIG_FINISHES)[number] | null } & (
 *   | { type: "box", size: number[], position: number[], quaternion: number[] }
 *   | { type: "cylinder" | "capsule", from: number[], to: number[], radius: number }
 *   | { type: "sphere", position: number[], radius: number }
 *   | { type: "mesh", mesh: string, position: number[], quaternion: number[] }
 * )} RigShape
 */

/**
 * @typedef {object} RigJoint
 * @property {string} name
 * @property {"hinge" | "slide"} type
 * @property {number[]} axis A unit vector in the body's frame.
 * @property {number[]} position A point on a hinge's axis, in the body's frame.
 * @property {number[] | null} range The end stops, low and high.
 * @property {number} damping Viscous friction.
 * @property {number} friction Dry friction.
 * @property {number} armature Inertia that this joint alone feels, such as a geared rotor's.
 * @property {number} stiffness
 * @property {number} springRest The position at which the spring is slack.
 */

/**
 * @typedef {object} RigBody
 * @property {string} name
 * @property {string | null} parent A body's name, or null for the world.
 * @property {number[]} position Its frame in its parent's, with its joint at zero.
 * @property {number[]} quaternion w, x, y, z.
 * @property {RigJoint | null} joint Null where it is fixed to its parent.
 * @property {number} mass
 * @property {number[]} centre Of mass, in its own frame.
 * @property {number[]} inertia The tensor's xx, yy, zz, xy, xz and yz, about the centre.
 * @property {RigShape[]} shapes
 */

/**
 * Before version 3 a motor has only `joint` and `limit`, and gives a force.
 * @typedef {object} RigMotor
 * @property {string} joint
 * @property {"force" | "voltage" | "acceleration"} [type] What its input is.
 * @property {number} limit Of that input: N or N·m at the joint, V, or m/s² or rad/s².
 * @property {number} [torqueConstant] N·m/A, of a voltage motor, as are the next two.
 * @property {number} [resistance] Ω.
 * @property {number} [gear] The motor's radians for one unit of the joint.
 * @property {number | null} [maxSpeed] m/s or rad/s, of an acceleration motor.
 */

/**
 * A rig file with every default filled in.
 * @typedef {object} RigFile
 * @property {1 | 2 | 3} version
 * @property {string} name
 * @property {string[]} notes
 * @property {number[]} gravity
 * @property {RigShape[]} shapes Fixed to the world.
 * @property {RigBody[]} bodies Depth first from the root.
 * @property {RigMotor[]} motors
 * @property {Record<string, StoredMesh>} [meshes] By name, from version 2.
 * @property {string[] | null} [goal] "up" or "down" for each link, from version 3; null is all up.
 */

/**
 * @template T
 * @typedef {T extends unknown[] ? Sparse<T[number]>[]
 *   : T extends object ? { [Key in keyof T]?: Sparse<T[Key]> } : T} Sparse
 */

/** @typedef {Sparse<RigFile>} WrittenRigFile A rig file as stored, which may leave out defaults. */

const NEWEST_VERSION = 3;

/**
 * The most of each that a rig file may hold. `shapes` and `triangles` count the whole file's, with a
 * mesh's triangles once for each shape that uses it.
 */
export const RIG_LIMITS = {
  joints: 8,
  motors: 3,
  bodies: 256,
  shapes: 1024,
  notes: 256,
  triangles: 200_000,
};

/** What a shape may be made of. */
export const RIG_FINISHES = /** @type {const} */ ([
  "body",
  "rod1",
  "rod2",
  "accent",
  "steel",
  "black",
  "rubber",
  "logo",
]);

/** A hinge with this much travel turns freely: within 1° of a whole turn. */
const WHOLE_TURN = 359 * DEGREE - 1e-9;

const XYZ = ["x", "y", "z"];
const ANY = { min: -1e9, max: 1e9 };
const AMOUNT = { min: 0, max: 1e9 };
const PLACE = { min: -1000, max: 1000, unit: "m" };
const EXTENT = { min: 1e-6, max: 1000, unit: "m" };

/** @typedef {(place: string, value: any) => any} Reader */

// Adding 0 turns -0, which JSON cannot hold, into 0.
/** @type {(range: Range, usual?: number) => Reader} */
const number =
  (range, usual) =>
  (place, value = usual) =>
    checkNumber(place, value, range) + 0;

/** @type {(labels: string[], range: Range, usual?: number[]) => Reader} */
const numbers =
  (labels, range, usual) =>
  (place, value = usual) =>
    checkList(place, value, labels, () => range).map((entry) => entry + 0);

/** @type {(labels: string[], usual?: number[]) => Reader} */
const direction = (labels, usual) => (place, value) => {
  /** @type {number[]} */
  const list = numbers(labels, ANY, usual)(place, value);
  const length = Math.sqrt(list.reduce((sum, entry) => sum + entry * entry, 0));
  if (length < 1e-9) throw refusal(place, value, "longer than zero");
  // What is of unit length already keeps its bits, so that a second check changes nothing.
  return Math.abs(length - 1) < 1e-14 ? list : list.map((entry) => entry / length + 0);
};

/** @type {(pattern: RegExp, allowed: string, usual?: string) => Reader} */
const text =
  (pattern, allowed, usual) =>
  (place, value = usual) => {
    if (typeof value === "string" && pattern.test(value)) return value;
    throw refusal(place, value, allowed);
  };

/** @type {(read: Reader) => Reader} */
const optional =
  (read) =>
  (place, value = null) =>
    value === null ? null : read(place, value);

/** @type {(read: Reader, most: number) => Reader} */
const list =
  (read, most) =>
  (place, value = []) => {
    if (!Array.isArray(value)) throw refusal(place, value, "a list");
    checkNumber(`the length of ${place}`, value.length, { min: 0, max: most });
    return Array.from(value, (item, i) => {
      const label = typeof item?.name === "string" ? JSON.stringify(item.name.slice(0, 60)) : i;
      return read(`${place}[${label}]`, item);
    });
  };

/** @type {(fields: Record<string, Reader>) => Reader} */
const record = (fields) => (place, value) => {
  const given = checkRecord(place, value, Object.keys(fields));
  return Object.fromEntries(
    Object.entries(fields).map(([key, read]) => [key, read(`${place}.${key}`, given[key])]),
  );
};

/** @type {(usual?: string) => Reader} */
const name = (usual) => text(/^\P{Cc}{1,200}$/u, "one line of 1 to 200 characters", usual);
const position = numbers(XYZ, PLACE, [0, 0, 0]);
const quaternion = direction(["w", ...XYZ], [1, 0, 0, 0]);
const radius = number(EXTENT);
const rod = { from: position, to: numbers(XYZ, PLACE), radius };

/** @type {Record<string, Record<string, Reader>>} */
const SHAPE_FIELDS = {
  box: { size: numbers(XYZ, EXTENT), position, quaternion },
  cylinder: rod,
  capsule: rod,
  sphere: { position, radius },
  mesh: { mesh: name(), position, quaternion },
};

const colour = optional(text(/^#[\da-f]{6}$/i, 'written as "#rrggbb"'));
const finish = optional((place, value) => checkChoice(place, value, RIG_FINISHES));

/** @type {(version: number) => Reader} */
const shapes = (version) =>
  list((place, value) => {
    const type = checkChoice(`${place}.type`, value?.type, Object.keys(SHAPE_FIELDS));
    if (version < 2 && (type === "mesh" || value.finish)) {
      throw new Error(`${place} has a mesh or a finish, which needs "version": 2.`);
    }
    const looks = { colour, ...(version > 1 && { finish }) };
    const shape = record({ type: () => type, ...SHAPE_FIELDS[type], ...looks })(place, value);
    if (shape.to && `${shape.to}` === `${shape.from}`) {
      throw refusal(`${place}.to`, shape.to, 'apart from "from"');
    }
    return shape;
  }, RIG_LIMITS.shapes);

/** @param {Pick<RigFile, "bodies">} file */
export const jointsOf = (file) => file.bodies.flatMap(({ joint }) => joint ?? []);

/**
 * A joint's range, unless that is empty or a hinge's whole turn, which leave it free.
 * @param {Pick<RigJoint, "type" | "range">} joint
 */
export function stopsOf({ type, range }) {
  const travel = range ? range[1] - range[0] : 0;
  return travel === 0 || (type === "hinge" && travel >= WHOLE_TURN) ? null : range;
}

/** @type {(place: string, range: number[]) => void} */
function refuseDegrees(place, range) {
  const larger = Math.max(...range.map(Math.abs));
  if (!range.every(Number.isInteger) || larger < 10 || larger > 360) return;
  const radians = range.map((degrees) => Number((degrees * DEGREE).toFixed(4)));
  throw new Error(
    `${place} is [${range.join(", ")}]. Is that in degrees? A rig file is in radians, so write ` +
      `[${radians.join(", ")}]. For a hinge that turns freely, leave the range out.`,
  );
}

/** @type {(bodyName: string) => Reader} */
const joint = (bodyName) => (place, value) => {
  const read = record({
    name: name(bodyName),
    type: (at, type = "hinge") => checkChoice(at, type, ["hinge", "slide"]),
    axis: direction(XYZ),
    position,
    range: optional(numbers(["low", "high"], ANY)),
    damping: number(AMOUNT, 0),
    friction: number(AMOUNT, 0),
    armature: number(AMOUNT, 0),
    stiffness: number(AMOUNT, 0),
    springRest: number(ANY, 0),
  })(place, value);
  if (read.range?.[0] > read.range?.[1])
    throw refusal(`${place}.range`, read.range, "the low end and then the high end");
  const stops = stopsOf(read);
  // What Furiko writes has every field, and no range on a free joint.
  const mayBeOurs = stops && Object.keys(read).every((key) => key in value);
  if (read.type === "hinge" && read.range && !mayBeOurs)
    refuseDegrees(`${place}.range`, read.range);
  return { ...read, range: stops };
};

/** @type {Reader} */
function inertia(place, value = [0, 0, 0]) {
  const labels = ["xx", "yy", "zz", "xy", "xz", "yz"].slice(0, value?.length > 3 ? 6 : 3);
  const entries = [...numbers(labels, ANY)(place, value), 0, 0, 0].slice(0, 6);
  if (isPossibleInertia(entries)) return entries;
  const allowed = "a real body's: no principal moment below 0 or above the other two together";
  throw refusal(place, value, allowed);
}

/** @type {(version: number) => Reader} */
const body = (version) => (place, value) =>
  record({
    name: name(),
    parent: optional(name()),
    position,
    quaternion,
    joint: optional(joint(value?.name)),
    mass: number({ min: 0, max: 1e6, unit: "kg" }, 0),
    centre: position,
    inertia,
    shapes: shapes(version),
  })(place, value);

const size = number({ min: 1e-9, max: 1e9 });

/** @type {Record<string, Record<string, Reader>>} */
const MOTOR_FIELDS = {
  force: {},
  voltage: {
    torqueConstant: number({ min: 1e-9, max: 1e9, unit: "N·m/A" }),
    resistance: number({ min: 1e-9, max: 1e9, unit: "Ω" }),
    gear: (place, value = 1) => size(place, value),
  },
  acceleration: { maxSpeed: optional(size) },
};

/** @type {(version: number) => Reader} */
const motor = (version) => (place, value) => {
  const types = Object.keys(MOTOR_FIELDS);
  const { type = "force" } = Object(value);
  checkChoice(`${place}.type`, type, types);
  for (const [key, given] of Object.entries(value ?? {})) {
    const owner = types.find((one) => Object.hasOwn(MOTOR_FIELDS[one], key)) ?? type;
    if (owner !== type) throw new Error(`${place} has "${key}", which needs "type": "${owner}".`);
    if (key === "type" && given && version < 3) {
      throw new Error(`${place} has a type, which needs "version": 3.`);
    }
  }
  const kind = version > 2 && { type: () => type };
  return record({ joint: name(), ...kind, limit: size, ...MOTOR_FIELDS[type] })(place, value);
};

const goal = optional(
  list((place, side) => checkChoice(place, side, ["up", "down"]), RIG_LIMITS.joints),
);

const packed = text(/./, "packed numbers, as text");
const mesh = record({
  step: number({ min: 1e-9, max: 1, unit: "m" }),
  points: packed,
  triangles: packed,
});

/** @type {Reader} */
function meshes(place, value = {}) {
  const entries = Object.entries(checkRecord(place, value, Object.keys(value ?? {})));
  checkNumber("The rig's count of meshes", entries.length, { min: 0, max: RIG_LIMITS.shapes });
  return Object.fromEntries(
    entries.map(([key, entry]) => [
      name()("A mesh's name", key),
      mesh(`${place}["${key}"]`, entry),
    ]),
  );
}

/** @type {(version: number) => Reader} */
const file = (version) =>
  record({
    version: () => version,
    name: name("rig"),
    notes: list(text(/^[^]{0,2000}$/, "text of at most 2000 characters"), RIG_LIMITS.notes),
    gravity: numbers(XYZ, { min: -1000, max: 1000, unit: "m/s²" }, [0, 0, -9.81]),
    shapes: shapes(version),
    bodies: list(body(version), RIG_LIMITS.bodies),
    motors: list(motor(version), RIG_LIMITS.motors),
    ...(version > 1 && { meshes }),
    ...(version > 2 && { goal }),
  });

/** @type {(what: string, names: string[]) => void} */
function checkDistinct(what, names) {
  const twice = names.find((entry, i) => names.indexOf(entry) < i);
  if (twice !== undefined) throw new Error(`The rig has two ${what} "${twice}".`);
}

/** @param {RigBody[]} bodies */
function depthFirst(bodies) {
  const names = bodies.map((entry) => entry.name);
  checkDistinct("bodies named", names);
  for (const { name, parent } of bodies) {
    if (parent === null || names.includes(parent)) continue;
    throw refusal(`rig.bodies["${name}"].parent`, parent, "a body's name, or absent for the world");
  }
  /** @type {(parent: string | null) => RigBody[]} */
  const below = (parent) =>
    bodies.flatMap((entry) => (entry.parent === parent ? [entry, ...below(entry.name)] : []));
  const ordered = below(null);
  const adrift = bodies.find((entry) => !ordered.includes(entry));
  if (!adrift) return ordered;
  throw new Error(`The parents of the rig's body "${adrift.name}" form a loop; a rig is a tree.`);
}

/** @type {(shapes: RigShape[], stored?: RigFile["meshes"]) => void} */
function checkMeshes(shapes, stored = {}) {
  const entries = Object.entries(stored);
  const length = entries.reduce(
    (sum, [, one]) => sum + one.points.length + one.triangles.length,
    0,
  );
  checkNumber("The count of characters in the rig's meshes", length, { min: 0, max: 4e6 });
  const counts = new Map(
    entries.map(([key, one]) => [
      key,
      decodeMesh(one, `rig.meshes["${key}"]`).triangles.length / 3,
    ]),
  );
  let drawn = 0;
  for (const shape of shapes) {
    if (shape.type !== "mesh") continue;
    const count = counts.get(shape.mesh);
    if (!count) throw refusal("A shape's mesh", shape.mesh, "a name in rig.meshes");
    drawn += count;
  }
  checkNumber("The rig's count of triangles", drawn, { min: 0, max: RIG_LIMITS.triangles });
}

/**
 * Checks all that needs no mechanics; `engine.loadRig` checks the rest. The copy that it returns passes the check unchanged.
 * @param {unknown} description
 * @returns {RigFile}
 */
export function checkRigFile(description) {
  if (typeof description !== "object") throw refusal("A rig file", description, "a JSON object");
  const version = /** @type {any} */ (description)?.version;
  if (typeof version === "number" && version > NEWEST_VERSION) {
    throw new Error(`The rig file has version ${version}, which needs a newer Furiko.`);
  }
  if (![1, 2, 3].includes(version))
    throw refusal("A rig file's version", version, "the number 1, 2 or 3");
  if (version < 3 && "goal" in Object(description)) {
    throw new Error('The rig has a goal, which needs "version": 3.');
  }

  /** @type {RigFile} */
  const rig = file(version)("rig", description);
  rig.bodies = depthFirst(rig.bodies);
  const joints = rig.bodies.flatMap((entry) => entry.joint?.name ?? []);
  const driven = rig.motors.map((entry) => entry.joint);
  const drawn = [rig, ...rig.bodies].flatMap((entry) => entry.shapes);
  checkNumber("The rig's count of joints", joints.length, { min: 1, max: RIG_LIMITS.joints });
  checkNumber("The rig's count of shapes", drawn.length, { min: 0, max: RIG_LIMITS.shapes });
  checkMeshes(drawn, rig.meshes);
  checkDistinct("joints named", joints);
  driven.forEach((entry, i) => checkChoice(`rig.motors[${i}].joint`, entry, joints));
  checkDistinct("motors on the joint", driven);
  return rig;
}
