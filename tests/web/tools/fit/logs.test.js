// Logs as people save them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LOG_LIMITS, fitRig, matchColumns } from "furiko/fit";
import { MACHINES, csvOf, simulateLog } from "../../../../scripts/bench/logs.js";
import { checkRigFile } from "../../../../web/engine/rig-file.js";
import { readSamples, statedUnits } from "../../../../web/tools/fit/samples.js";
import { openTables } from "../../../../web/tools/fit/table.js";

const machine = MACHINES["cart-pole"];
const rig = checkRigFile(machine.guess);
const rows = await simulateLog(machine.guess, machine, { seconds: 3 });
const cells = rows.map(({ time, positions: [x, angle], inputs: [u] }) =>
  [1000 * time, 1000 * x, angle, u].map((value) => (Number(value.toFixed(3)) + 0).toFixed(3)),
);
const HEADER = ["Time (ms)", "Cart (mm)", "Angle (rad)", "Force (N)"];
const lines = (table, delimiter = ",", end = "\n") =>
  table.map((row) => row.join(delimiter) + end).join("");
const mapped = (change) => cells.map((row) => row.map(change));
const withCommas = mapped((cell) => cell.replace(".", ","));
const clean = lines([HEADER, ...cells]);
const NAMES = ["Time", "Cart", "Angle", "Force"];
const withUnits = mapped((cell, k) => cell + [" ms", "mm", " rad", "\u00a0N"][k]);

/** The time, positions and inputs that a file gives. */
async function numbersIn(file) {
  const logs = [Buffer.from(file)];
  const { columns, questions } = matchColumns(rig, logs);
  assert.deepEqual(questions, []);
  const { time, positions, inputs } = await readSamples(rig, openTables(logs)[0], columns);
  return [time.map((seconds) => Number(seconds.toFixed(4))), ...positions, ...inputs].map(
    (column) => [...column],
  );
}

test("however a log was saved, it gives the same numbers", async () => {
  const expected = await numbersIn(clean);
  assert.deepEqual(
    expected[1],
    cells.map((row) => Number(row[1])),
  );
  const clock = (ms) => new Date(Date.UTC(2025, 0, 1, 23, 59, 59) + Number(ms)).toISOString();
  const stamped = (written) =>
    lines(
      [
        ["stamp", ...HEADER.slice(1)],
        ...cells.map(([ms, ...rest]) => [written(clock(ms)), ...rest]),
      ],
      ";",
    );
  const grouped = (locale) =>
    mapped((cell) => Number(cell).toLocaleString(locale, { minimumFractionDigits: 3 }));
  for (const [name, file] of Object.entries({
    "a title, semicolons and decimal commas": `Bench 2, run 3\r\nRate;100\r\n\r\n${lines([HEADER, ...withCommas], ";", "\r\n")}`,
    "quoted decimal commas": lines(
      [HEADER, ...withCommas].map((row) => row.map((cell) => `"${cell}"`)),
    ),
    "Excel's Unicode text": Buffer.from(
      `\ufeff${lines([HEADER, ...cells], "\t", "\r\n")}`,
      "utf16le",
    ),
    "a byte-order mark and its own delimiter": `\ufeffsep=;\n${lines([HEADER, ...cells], ";")}`,
    "spaces that line up": `# ${lines(
      [HEADER, ...cells].map((row) => row.map((cell) => cell.padStart(12))),
      " ",
    )}`,
    "spaces after commas, and a last comma": lines([HEADER, ...cells], ", ", ",\n"),
    "mixed line ends": [HEADER, ...cells]
      .map((row, i) => row + ["\n", "\r\n", "\r"][i % 3])
      .join(""),
    "old line ends": lines([HEADER, ...cells], ",", "\r"),
    "units in a row of their own": lines([
      ["Time", "Cart", "Angle", "Force"],
      ["ms", "[mm]", "rad", "N"],
      ...cells,
    ]),
    "no header": lines(cells),
    "Japanese headers": lines([["時間［ms］", "台車の位置 (mm)", "角度", "入力"], ...cells]),
    "German grouping": lines([HEADER, ...grouped("de")], ";"),
    "English grouping": lines([HEADER, ...grouped("en")], "\t"),
    "exponents and a typeset minus": lines([
      HEADER,
      ...mapped((cell) => Number(cell).toExponential().replace(/^-/, "−")),
    ]),
    "a clock past midnight": stamped((iso) => iso),
    "the day first": stamped((iso) => iso.replace(/(\d+)-(\d+)-(\d+)T/, "$3.$2.$1 ")),
    "a month's name and twelve hours": stamped((iso) =>
      iso
        .replace(/.*-01T23(.*)Z/, "Jan 1, 2025 11$1 PM")
        .replace(/.*T00(.*)Z/, "Jan 2, 2025 12$1 AM"),
    ),
    "units in the cells, between spaces": lines([NAMES, ...withUnits], " "),
    "units in the cells": lines([NAMES, ...withUnits]),
    "units in the cells and the header, with decimal commas": lines(
      [HEADER, ...withUnits],
      ";",
    ).replaceAll(".", ","),
    "decimal commas from halfway": lines(
      [
        HEADER,
        ...cells.slice(0, 150),
        ...mapped((cell) => `${cell.replace(".", ",")}0`).slice(150),
      ],
      "\t",
    ),
    "full-width digits": clean.replace(/\d/g, (digit) => "０１２３４５６７８９"[digit]),
    "settings above the header": lines([
      ["Gain", 1, 1, 1],
      ["Offset", "0 V", "0 V", "0 V"],
      HEADER,
      ...cells,
    ]),
    "a column of words, and other orders": lines(
      [HEADER, ...cells].map(([t, x, angle, u], i) => [u, i ? "swing" : "mode", angle, t, x]),
    ),
    "remarks, a second header and a line cut short":
      lines([HEADER, ...cells.slice(0, 99), ["paused"], [], HEADER, ...cells.slice(99)]) +
      "3000.000,1",
    "garbled and repeated rows": lines([
      HEADER,
      ...cells.slice(0, 50),
      [7, 1, 1, 1],
      ...cells.slice(49, 80),
      [9e9, 1, 1, 1],
      ...cells.slice(80),
    ]),
  })) {
    assert.deepEqual(await numbersIn(file).catch(String), expected, name);
  }
});

test("an input that is logged less often holds, and a row without a position is passed over", async () => {
  const sparse = cells.map(([t, x, angle, u], i) => [
    t,
    x,
    i === 7 ? "NaN" : angle,
    i % 2 ? "" : u,
  ]);
  const [time, , , inputs] = await numbersIn(lines([HEADER, ...sparse]));
  assert.equal(time.length, cells.length - 1);
  assert.deepEqual(inputs.slice(2, 4), [Number(cells[2][3]), Number(cells[2][3])]);
});

test("a unit in the cells counts as one in the header", () => {
  const log = Buffer.from(lines([NAMES, ...withUnits]).replaceAll(" rad", "°"));
  assert.deepEqual(statedUnits(rig, openTables([log]), matchColumns(rig, [log]).columns), {
    positions: [1e-3, Math.PI / 180],
    inputs: [1],
  });
  const both = [log, Buffer.from(lines([NAMES, ...withUnits]))];
  assert.throws(
    () => statedUnits(rig, openTables(both), matchColumns(rig, both).columns),
    /Log 2, "Angle" is not in deg/,
  );
});

test("rows that were not used are counted, and the first is named by its line", async () => {
  // Enough to be read in several slices.
  const long = Array.from({ length: 40_000 }, (_, i) => [i, ...withUnits[i % 300].slice(1)]);
  for (const [k, cell] of [
    [0, "38999"],
    [1, ""],
    [2, "12.5 deg"],
    [3, "#N/A"],
  ]) {
    const flawed = long.with(39_000, long[39_000].with(k, cell));
    const logs = [Buffer.from(lines([["Run 3"], [], NAMES, ...flawed, ["stopped"]]))];
    const { flaws } = await readSamples(rig, openTables(logs)[0], matchColumns(rig, logs).columns);
    assert.deepEqual(flaws, { count: 1, line: 39_004, column: NAMES[k], cell });
  }
  const log = Buffer.from(lines([HEADER, ...cells.with(5, cells[5].with(2, "NaN"))]));
  const { report } = await fitRig(machine.guess, [log]);
  assert.match(report.reasons.at(-1).text, /one row.*line 7, where "Angle \(rad\)" is "NaN"/);
});

/** What is matched for a rig under these headers, over rising numbers. */
function match(guess, headers, given) {
  const body = rows.map((row, i) => headers.map((_, k) => (k ? Math.sin(k * k * row.time) : i)));
  return matchColumns(guess, [Buffer.from(lines([headers, ...body]))], given);
}

test("columns are found by their names, and asked for where two could be meant", () => {
  const { guess } = MACHINES.pendubot;
  const many = [
    "time",
    "pos_meas2",
    "pos_meas1",
    "pos_filt1",
    "pos_filt2",
    "vel_meas1",
    "tau_des1",
    "tau_meas1",
  ];
  assert.deepEqual(match(guess, many).columns, {
    time: "time",
    joints: { rod1: "pos_meas1", rod2: "pos_meas2" },
    inputs: { rod1: "tau_meas1" },
  });
  const free = match(guess, ["Time", "Theta1", "Theta2", "dTheta1", "dTheta2"]);
  assert.deepEqual(free.columns, {
    time: "Time",
    joints: { rod1: "Theta1", rod2: "Theta2" },
    inputs: { rod1: null },
  });

  const headers = ["t", "target_theta", "theta", "alpha", "control", "plant_input"];
  const unclear = match(MACHINES.furuta.guess, headers);
  assert.deepEqual(
    unclear.questions.map(({ role, joint, choices }) => [role, joint, ...choices]),
    [
      ["joint", "arm", "theta", "alpha"],
      ["joint", "rod", "theta", "alpha"],
      ["input", "arm", "control", "plant_input"],
    ],
  );
  // What it gives may be passed back as it is, and one answer settles the other joint.
  const answered = match(MACHINES.furuta.guess, headers, {
    ...unclear.columns,
    joints: { arm: "Theta" },
  });
  assert.deepEqual(answered.columns.joints, { arm: "theta", rod: "alpha" });
  assert.equal(answered.questions.length, 1);
});

test("without a header, columns of rates are left out", () => {
  const log = csvOf([], rows, (row) => [
    row.time,
    row.positions[0],
    row.rates[0],
    row.positions[1],
    row.rates[1],
    ...row.inputs,
  ]);
  assert.deepEqual(matchColumns(rig, [log]).columns, {
    time: "column 1",
    joints: { cart: "column 2", pole: "column 4" },
    inputs: { cart: "column 6" },
  });
});

test("what cannot be fitted is refused with its cause", async () => {
  const still = cells.map(([time]) => [time, 0, 0, 0]);
  for (const [file, columns, code, words] of [
    ["", {}, "log-no-numbers", /run\.csv/],
    [Buffer.from("PK\x03\x04\x14\0\0\0\b\0xl/workbook.xml"), {}, "log-not-text", /CSV/],
    [clean + "\0".repeat(512), {}, "log-not-text", /NUL/],
    [lines([HEADER, ...cells.slice(0, 9)]), {}, "log-too-short", /too short/],
    [lines([HEADER, ...still]), {}, "no-motion", /hardly moves/],
    [lines([HEADER, ...cells, ...cells]), { time: "time" }, "time-not-rising", /line 302/],
    [clean.replace(/-([\d.]+)/g, "($1)"), {}, "cell-unreadable", /such as "\(/],
    [
      lines([NAMES, ...withUnits]).replace(/(-[\d.]+) rad/g, "$1 deg"),
      {},
      "cell-unreadable",
      /"Angle".*(deg|rad)" on line \d+/,
    ],
    [
      lines([HEADER, ...withUnits]).replace("(rad)", "(deg)"),
      {},
      "cell-unreadable",
      /rad" on line/,
    ],
    [
      lines([HEADER, ...mapped((cell, k) => (k === 3 ? `u=${cell}` : cell))]),
      {},
      "cell-unreadable",
      /"Force \(N\)".*"u=/,
    ],
    [
      lines([HEADER, ...mapped((cell, k) => (k === 0 ? `t=${cell}` : cell))]),
      {},
      "cell-unreadable",
      /"Time \(ms\)".*"t=/,
    ],
    [
      lines([HEADER, ...mapped((cell, k) => (k === 0 ? 1000 * Math.floor(cell / 1000) : cell))]),
      {},
      "rows-flawed",
      /line 3, where "Time/,
    ],
    [clean, { joints: { pole: "theta" } }, "column-missing", /"theta".*"Angle \(rad\)"/],
    [clean, { joints: { pole: "Cart (mm)", cart: "Cart (mm)" } }, "column-twice", /Cart/],
    [clean.replace("(N)", "(rpm)"), { inputs: { cart: "Force" } }, "column-unit", /rpm/],
    [lines([["t", "a", "b", "c"], ...cells]), {}, "columns-unclear", /"cart": "a", "b", "c"\?/],
    [Buffer.alloc(LOG_LIMITS.rows + 1, "\n"), {}, "log-too-large", /5 million rows/],
  ]) {
    const logs = [{ name: "run.csv", bytes: Buffer.from(file) }];
    await assert.rejects(fitRig(machine.guess, logs, columns), { code, message: words });
  }
  const log = Buffer.from(clean);
  await assert.rejects(fitRig(machine.guess, log), /The logs must be a list/);
  await assert.rejects(fitRig(machine.guess, [clean]), /logs\[0\] must be a file's bytes/);
  await assert.rejects(fitRig(machine.guess, [log], { joints: { rod: "x" } }), /cart, pole/);
  await assert.rejects(fitRig({ version: 1, bodies: [] }, [log]), /count of joints/);
});
