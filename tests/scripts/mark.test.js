import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/build/paths.js";

const CHALLENGE = path.join(ROOT, "tests/web/tools/challenge/fixtures/challenge-v1.json");
const SHORT = JSON.stringify({
  version: 1,
  rig: "cart-pole",
  duration: 2,
  offsets: { angle1: 0.05 },
});
const GOOD = `// 倒立の制御
const [K] = lqr([100, 15, 1, 0.2], 1);
const name = "表";
function control(measurement) {
  return -dot(K, rig.error(measurement));
}
`;

/** Makes a folder of these files, and gives a function that runs `furiko mark` in it. */
function classOf(t, files) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "furiko-mark-"));
  t.after(() => fs.rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    fs.writeFileSync(path.join(cwd, name), content);
  }
  const command = [path.join(ROOT, "scripts/cli/furiko.js"), "mark"];
  const mark = (...args) =>
    spawnSync(process.execPath, [...command, ...args], { cwd, encoding: "utf8" });
  return Object.assign(mark, {
    cwd,
    read: (name) => fs.readFileSync(path.join(cwd, name), "utf8"),
  });
}

function rowsOf(csv) {
  const rows = [[]];
  for (const [, cell, end] of csv
    .replace(/^\ufeff/, "")
    .matchAll(/("(?:[^"]|"")*"|[^,\n]*)([,\n])/g)) {
    rows.at(-1).push(cell.replace(/^"|"$/g, "").replaceAll('""', '"'));
    if (end === "\n") rows.push([]);
  }
  const [header, ...others] = rows.slice(0, -1);
  for (const row of others) assert.equal(row.length, header.length);
  return others.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i]])));
}

test("a file gets the same score however it was saved", (t) => {
  const wide = Buffer.from(`\ufeff${GOOD}`, "utf16le");
  const shiftJis = GOOD.replace("倒立の制御", "\x93\x7c\x97\xa7\x82\xcc").replace("表", "\x95\x5c");
  const saved = {
    "plain.js": GOOD,
    "windows.js.txt": `\ufeff${GOOD.replaceAll("\n", "\r\n")}`,
    "old-mac.js": GOOD.replaceAll("\n", "\r"),
    "utf-16le.js": wide,
    "utf-16be.js": Buffer.from(wide).swap16(),
    "shift-jis.js": Buffer.from(shiftJis, "latin1"),
    "latin-1.js": Buffer.from(
      GOOD.replace("倒立の制御", "Régulateur").replace("表", "é"),
      "latin1",
    ),
    "spaces.js": GOOD.replaceAll("  ", "\u3000\u00a0"),
    "module.mjs": GOOD.replace("function", "export function"),
    "chat.md": `\`\`\`javascript\n${GOOD}\`\`\`\n`,
  };
  const { status, stdout, stderr } = classOf(t, { ...saved, "short.json": `\ufeff${SHORT}` })(
    "short.json",
    ...Object.keys(saved),
  );
  assert.deepEqual([status, stderr], [0, "10 of 10 passed on cart-pole.\n"]);
  const rows = rowsOf(stdout);
  assert.deepEqual(
    rows.map(({ file }) => file),
    Object.keys(saved),
  );
  for (const row of rows) assert.deepEqual({ ...row, file: "" }, { ...rows[0], file: "" });
  assert.equal(Number(rows[0]["cost / planner's"]), rows[0].cost / rows[0]["planner's cost"]);
});

test("each file that fails gets a row that says why, and spoils no other", (t) => {
  const faults = {
    "loop.js": [
      "function control(m, time) {\n  while (time >= 0.1);\n  return 0;\n}",
      "stopped",
      /^Line 2, at 0.1 s: .*endless loop/,
    ],
    "nan.js": [
      "function control(m) {\n  return m[9] + 1;\n}",
      "stopped",
      /^Line 2, at 0 s: control returned NaN/,
    ],
    "idle.js": ["const control = () => 0;", "fell", /angle1 was over 1 rad/],
    "empty.js": ["\n", "unreadable", /empty/],
    "report.docx": ["PK\x03\x04\0\0", "unreadable", /Word/],
    "textedit.js": ["{\\rtf1\\ansi function control", "unreadable", /rich text/],
    "link.txt": [
      "https://example.org/lessons.html#lesson=planner&v=1\n",
      "unreadable",
      /Save code/,
    ],
    "huge.js": [Buffer.alloc(8e6 + 1, " "), "unreadable", /over 8 MB/],
  };
  const files = Object.fromEntries(
    Object.entries(faults).map(([name, [content]]) => [name, content]),
  );
  const mark = classOf(t, { ...files, "good.js": GOOD, "short.json": SHORT });
  const { status, stdout } = mark("short.json", ...Object.keys(faults), "absent.js", "good.js");
  const rows = rowsOf(stdout);
  assert.equal(status, 0);
  Object.values(faults).forEach(([, result, why], i) => {
    assert.deepEqual([rows[i].result, rows[i].cost], [result, ""]);
    assert.match(rows[i].why, why);
  });
  assert.deepEqual(
    rows.slice(-2).map(({ why }) => why),
    ["There is no such file.", ""],
  );
});

test("names and errors stay text in a spreadsheet, and a folder stands for its files", (t) => {
  const names = [
    "=1+1.js",
    "+81.js",
    "-2.js",
    "@sum.js",
    "007",
    "1e5",
    "3-4",
    "TRUE",
    'a,"b".js',
    "two\nlines.js",
    "山田 太郎/control.js",
  ];
  const thrower = "throw Object.assign(new Error('x;=2+2\\n=3'), { name: '=cmd' });";
  const clutter = { ".DS_Store": "\0", "__MACOSX/x.js": "\0", "short.json": SHORT };
  const mark = classOf(t, {
    ...Object.fromEntries(names.map((name) => [name, thrower])),
    ...clutter,
  });
  const { stdout } = mark("short.json", ".");
  assert.ok(stdout.startsWith("\ufefffile,"));
  const rows = rowsOf(stdout);
  assert.deepEqual(rows.map(({ file }) => path.normalize(file)).sort(), names.toSorted());
  for (const { file, why } of rows) {
    assert.match(file, /^(\.\/|[a-z山].*\.js$)/s);
    assert.equal(why, "Line 1, at 0 s: The code threw =cmd: x;'=2+2 =3");
  }
});

test("an earlier sheet is kept, and is not marked; --rig takes a rig file", (t) => {
  const rig = fs.readFileSync(path.join(ROOT, "rigs/cart-pole/cart-pole.json"));
  const mark = classOf(t, { "a.js": GOOD, "b.js": GOOD, "rig.json": rig, "marks.csv.bak": "old" });
  assert.equal(mark(CHALLENGE, "a.js", "-o", "marks.csv").status, 0);
  fs.appendFileSync(path.join(mark.cwd, "marks.csv"), "late.js,passed\n");
  const edited = mark.read("marks.csv");
  const { stdout, stderr } = mark("Hold", ".", "--rig", "rig.json", "-o", "marks.csv");
  assert.equal(stdout, "");
  assert.match(stderr, /kept the earlier file as marks.csv.2.bak/);
  assert.equal(mark.read("marks.csv.2.bak"), edited);
  assert.deepEqual(
    rowsOf(mark.read("marks.csv")).map(({ result }) => result),
    ["passed", "passed"],
  );
  assert.match(mark("hold", "-o", "a.js", "b.js").stderr, /a.js is there already/);
  assert.equal(mark.read("a.js"), GOOD);
});

test("a link to a folder stands for its files, and a loop of links ends", (t) => {
  const mark = classOf(t, { "store/a/control.js": GOOD, "class/b.js": GOOD, "short.json": SHORT });
  for (const [link, target] of [
    ["class/a", "../store/a"],
    ["class/c.js", "b.js"],
    ["class/gone", "../store/gone"],
    ["class/top", ".."],
    ["store/a/all", "../../class"],
    ["week", "class"],
  ]) {
    fs.symlinkSync(target, path.join(mark.cwd, link));
  }
  assert.deepEqual(
    rowsOf(mark("short.json", "week").stdout).map(({ file, why }) => [file, why]),
    [
      ["week/a/control.js", ""],
      ["week/b.js", ""],
      ["week/c.js", ""],
      ["./week/gone", "It is a link to ../store/gone, which leads nowhere."],
    ],
  );
});

test("a wrong challenge exits with 2 and its cause, before any row", (t) => {
  const mark = classOf(t, {
    "a.js": GOOD,
    "comma.json": '{ "version": 1, }',
    "late.json": SHORT.replace("{", '{"delay":9,'),
  });
  for (const [args, cause] of [
    [["hold"], /a challenge and files/],
    [["swing", "a.js"], /one of hold, centre.*not "swing"/],
    [["a.js", "a.js"], /a.js: This is not a challenge/],
    [[".", "late.json"], /This is not a challenge/],
    [["comma.json", "a.js"], /comma.json: The file is not JSON/],
    [["late.json", "a.js"], /late.json: delay must be/],
    [["centre", "a.js", "--rig", "acrobot"], /a challenge on acrobot must be one of hold, pokes/],
    [["late.json", "a.js", "--rig", "acrobot"], /names its own rig/],
  ]) {
    const { status, stdout, stderr } = mark(...args);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, cause);
  }
});
