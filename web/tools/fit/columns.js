// Which column is the time, and which is each joint's and motor's. What is unclear becomes a question.
import { checkRecord, refusal } from "../../engine/checks.js";
import { checkRigFile, jointsOf } from "../../engine/rig-file.js";
import { fault } from "./reasons.js";
import { openTables } from "./table.js";

/** @import { RigFile, RigJoint, WrittenRigFile } from "../../engine/rig-file.js" */
/** @import { Column, Table } from "./table.js" */
/** @import { Columns, LogFile, Question, Role } from "./types.js" */

/** @typedef {"time" | "other" | "input" | "hinge" | "slide" | "position" | "unknown"} Kind */
/** @typedef {Column & { words: string[], kind: Kind }} Labelled */

/** The first that matches a word of a header says what the column holds. @type {[Kind, RegExp][]} */
const WORDS = [
  [
    "other",
    /^(vel(ocity)?|rate|speed|dot|omega|ω|d(t|q|x|theta|alpha|phi|θ)|(q|x|theta|alpha)d(ot)?)$|速度/,
  ],
  ["other", /^(target|ref(erence)?|setpoint|goal|err(or)?|energy|index|sample|frame|row)$|目標/],
  ["time", /^(t|time(stamp)?|stamp|clock|elapsed|zeit|temps|tiempo)$|時間|時刻/],
  [
    "input",
    /^(u|f|tau|τ|torque|force|volt(age)?|input|pwm|duty|current|cmd|command|control|effort)$|トルク|電圧|入力|電流/,
  ],
  ["hinge", /^(theta|th|alpha|beta|phi|psi|angle|ang|winkel|[θαβφ])$|角/],
  ["slide", /^(x|cart|slide|displacement)$|台車|変位/],
  ["position", /^(q|pos(ition)?|enc(oder)?|joint)$|位置/],
];

/** @type {Record<string, Kind>} */
const KIND_OF_UNIT = { time: "time", hinge: "hinge", slide: "slide", rate: "other" };

/** "pos_meas1" has the words pos, meas and 1. @param {string} text */
const wordsOf = (text) =>
  text
    .normalize("NFKC")
    .replace(/(?<=\p{Ll}{2})(?=\p{Lu})/gu, " ")
    .toLowerCase()
    .match(/\p{L}+|\d+/gu) ?? [];

/** @type {(column: Column) => Labelled} */
function labelled(column) {
  const words = wordsOf(column.name.replace(/[([][^()[\]]*[)\]]\s*$/, ""));
  const byWord = WORDS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
  const unit = column.unit?.kind ?? "counts";
  // A potentiometer gives an angle in volts.
  const isOpen = unit === "counts" || (unit === "voltage" && byWord);
  const byUnit = isOpen || byWord === "other" ? undefined : (KIND_OF_UNIT[unit] ?? "input");
  return { ...column, words, kind: byUnit ?? byWord ?? "unknown" };
}

/** But for a few garbled rows. @param {Column} column */
function rises({ head }) {
  const steps = head.map((value, i) => Math.sign(value - head[i - 1]));
  const [ups, downs] = [1, -1].map((sign) => steps.filter((step) => step === sign).length);
  return ups > 50 * downs;
}

/** Whether one column follows the other's slope. @type {(rate: Column, position: Column) => boolean} */
function isRateOf({ head: rates }, { head: positions }) {
  let [both, own, other] = [0, 0, 0];
  for (let i = 1; i + 1 < rates.length; i++) {
    const slope = positions[i + 1] - positions[i - 1];
    if (Number.isNaN(slope + rates[i])) continue;
    [both, own, other] = [both + slope * rates[i], own + rates[i] ** 2, other + slope ** 2];
  }
  return both > 0.97 * Math.sqrt(own * other);
}

/** Of measured, filtered and wanted values of one thing, the measured. @param {Labelled[]} pool */
function measuredOf(pool) {
  /** @type {(pattern: RegExp) => (column: Labelled) => boolean} */
  const says = (pattern) => (column) => column.words.some((word) => pattern.test(word));
  const measured = pool.filter(says(/^(meas(ured)?|actual)$/));
  const plain = pool.filter((column) => !says(/^(filt(ered)?|des(ired)?|est|hat)$/)(column));
  return [measured, plain, pool].find((columns) => columns.length > 0) ?? [];
}

/** Such as Theta1, Theta2 and Theta3, in that order; else undefined. @param {Labelled[]} pool */
function inNumberedOrder(pool) {
  const stems = new Set(pool.map(({ words }) => words.filter((word) => !/\d/.test(word)).join()));
  const number = (/** @type {Labelled} */ { words }) =>
    Number(words.find((word) => /\d/.test(word)));
  if (pool.length > 1 && (stems.size > 1 || pool.some((column) => Number.isNaN(number(column)))))
    return undefined;
  return pool.toSorted((a, b) => number(a) - number(b));
}

/** @typedef {{ role: Role, joint: RigJoint | null, kinds: Kind[], column?: string | null }} Slot */

/** @type {(rig: RigFile, given: Columns, nameOf: (column: unknown) => string) => Slot[]} */
function slotsOf(rig, given, nameOf) {
  const joints = jointsOf(rig);
  const driven = rig.motors.map(({ joint }) => joint);
  checkRecord("the columns", given, ["time", "joints", "inputs"]);
  checkRecord(
    "columns.joints",
    given.joints ?? {},
    joints.map(({ name }) => name),
  );
  checkRecord("columns.inputs", given.inputs ?? {}, driven);
  /** @type {(record: Columns["inputs"], name: string) => string | null | undefined} */
  const chosen = (record = {}, name) => {
    const column = Object.hasOwn(record, name) ? record[name] : undefined;
    return column === undefined || column === null ? column : nameOf(column);
  };
  const isFreeSwing = given.inputs && Object.keys(given.inputs).length === 0;
  return [
    {
      role: "time",
      joint: null,
      kinds: ["time"],
      column: chosen({ time: given.time ?? null }, "time") ?? undefined,
    },
    ...joints.map(
      (joint) =>
        /** @type {Slot} */ ({
          role: "joint",
          joint,
          kinds: [joint.type, "position"],
          column: chosen(given.joints, joint.name) ?? undefined,
        }),
    ),
    ...driven.map(
      (name) =>
        /** @type {Slot} */ ({
          role: "input",
          joint: joints.find((joint) => joint.name === name),
          kinds: ["input"],
          column: isFreeSwing ? null : chosen(given.inputs, name),
        }),
    ),
  ];
}

/** @type {(slot: Slot, choices: string[]) => Question} */
function questionOf({ role, joint }, choices) {
  const what = {
    time: "the time",
    joint: `the position of "${joint?.name}"`,
    input: `the input of the motor at "${joint?.name}"`,
  }[role];
  const list = choices.map((name) => `"${name}"`).join(", ");
  const text =
    choices.length > 0 ? `Which column is ${what}: ${list}?` : `No column is left for ${what}.`;
  return { role, joint: joint?.name ?? null, choices, text };
}

/** @type {(slot: Slot, pool: Labelled[]) => Labelled[]} */
function namedAfter({ joint }, pool) {
  const name = ` ${wordsOf(joint?.name ?? "").join(" ")} `;
  return measuredOf(pool.filter(({ words }) => ` ${words.join(" ")} `.includes(name)));
}

/** Fills the slots that it can, and gives the columns that it took by their order alone. @type {(slots: Slot[], all: Labelled[]) => string[]} */
function fill(slots, all) {
  const open = (/** @type {Role} */ role) =>
    slots.filter((slot) => slot.role === role && slot.column === undefined);
  /** @param {Kind[]} kinds */
  const left = (kinds) =>
    all.filter(
      ({ name, kind }) => kinds.includes(kind) && !slots.some((slot) => slot.column === name),
    );
  /** @type {(some: Slot[], pool?: Labelled[]) => void} */
  const assign = (some, pool) => {
    if (pool?.length === some.length) some.forEach((slot, i) => (slot.column = pool[i].name));
  };

  const clocks = left(["time"]).filter(rises);
  assign(open("time"), clocks.length > 0 ? clocks : left(["unknown"]).filter(rises).slice(0, 1));
  // Reading it will say what is wrong with it.
  assign(open("time"), left(["time"]));
  for (const slot of [...open("joint"), ...open("input")]) {
    assign(
      [slot],
      namedAfter(slot, left(slot.role === "joint" ? [...slot.kinds, "unknown"] : slot.kinds)),
    );
  }
  for (const type of /** @type {const} */ (["slide", "hinge"])) {
    const some = open("joint").filter(({ joint }) => joint?.type === type);
    assign(some, inNumberedOrder(measuredOf(left([type]))));
  }
  assign(open("joint"), inNumberedOrder(measuredOf(left(["position"]))));
  for (const slot of open("joint")) {
    if (left([...slot.kinds, "unknown"]).length > 0) continue;
    assign(
      [slot],
      namedAfter(
        slot,
        left(["other"]).filter(({ unit }) => unit?.kind === "rate"),
      ),
    );
  }
  assign(open("input"), inNumberedOrder(measuredOf(left(["input"]))));

  const nameless = left(["unknown"]).filter((column) => /^column \d+$/.test(column.name));
  const sourcesOf = (/** @type {Column} */ rate) =>
    nameless.filter((other) => other !== rate && isRateOf(rate, other));
  // A force may follow the slope of a rate.
  const plain = nameless.filter((column) =>
    sourcesOf(column).every((source) => sourcesOf(source).length > 0),
  );
  const wanted =
    plain.length === open("joint").length ? open("joint") : [...open("joint"), ...open("input")];
  assign(wanted, plain);
  const isUnsure = plain.length > 0 && plain.length !== wanted.length && open("joint").length > 0;
  if (left(["input"]).length === 0 && !isUnsure)
    for (const slot of open("input")) slot.column = null;
  return wanted.length > 1 && wanted.length === plain.length ? plain.map(({ name }) => name) : [];
}

/**
 * @param {RigFile} rig
 * @param {Table[]} tables
 * @param {Columns} given
 */
export function settleColumns(rig, tables, given) {
  /** @type {(name: string, table: Table) => boolean} */
  const has = (name, table) => table.columns.some((column) => column.name === name);
  const all = tables[0].columns
    .filter(({ name }) => tables.every((table) => has(name, table)))
    .map(labelled);

  /** A header as it is typed: in any case, without its unit, or by its number from 1. @param {unknown} typed */
  function nameOf(typed) {
    if (typeof typed !== "string" && typeof typed !== "number")
      throw refusal("A column", typed, "a header's text");
    const words = `${wordsOf(`${typed}`)}`;
    const matches = [
      all.filter(({ name }) => name === typed),
      all.filter((column) => `${wordsOf(column.name)}` === words || `${column.words}` === words),
      all.filter(({ index }) => [`${index + 1}`, `column,${index + 1}`].includes(words)),
    ].find((found) => found.length > 0);
    if (matches?.length === 1) return matches[0].name;
    const { name, columns } = tables.find((table) => !has(`${typed}`, table)) ?? tables[0];
    throw fault("column-missing", {
      log: name,
      column: typed,
      choices: columns.map((column) => column.name),
    });
  }

  const slots = slotsOf(rig, given, nameOf);
  const byOrder = fill(slots, all);
  const unused = all.filter(({ name }) => !slots.some(({ column }) => column === name));
  /** @type {(role: Role) => Record<string, any>} */
  const named = (role) =>
    Object.fromEntries(
      slots.flatMap((slot) =>
        slot.role === role && slot.column !== undefined ? [[slot.joint?.name, slot.column]] : [],
      ),
    );
  const questions = slots
    .filter(({ column }) => column === undefined)
    .map((slot) => {
      const likely = unused.filter(({ kind }) => [...slot.kinds, "unknown"].includes(kind));
      return questionOf(
        slot,
        (likely.length > 0 ? likely : unused).map(({ name }) => name),
      );
    });
  const time = slots[0].column;
  return {
    headers: all.map(({ name }) => name),
    /** @type {Columns} */
    columns: { ...(time && { time }), joints: named("joint"), inputs: named("input") },
    questions,
    byOrder,
    /** Positions that no joint took, but for other versions of those that one did. */
    unused: measuredOf(all.filter(({ kind }) => ["hinge", "slide", "position"].includes(kind)))
      .filter((column) => unused.includes(column))
      .map(({ name }) => name),
  };
}

/**
 * Finds which column is which from the start of each log, for a form in which to correct that.
 * @param {WrittenRigFile} rigFile
 * @param {LogFile[]} logs
 * @param {Columns} [columns] What is known already.
 * @returns {{ headers: string[], columns: Columns, questions: Question[], logs: { name: string, rows: number }[] }}
 */
export function matchColumns(rigFile, logs, columns = {}) {
  const tables = openTables(logs);
  const {
    headers,
    columns: found,
    questions,
  } = settleColumns(checkRigFile(rigFile), tables, columns);
  // `{}` would mean a free swing.
  if (
    questions.some(({ role }) => role === "input") &&
    Object.keys(found.inputs ?? {}).length === 0
  )
    delete found.inputs;
  return {
    headers,
    columns: found,
    questions,
    logs: tables.map(({ name, rows }) => ({ name, rows })),
  };
}
