import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { readRecording } from "furiko/fit";
import { MACHINES, csvOf, simulateLog, truthOf } from "../../scripts/bench/logs.js";

const COMMAND = fileURLToPath(new URL("../../scripts/cli/furiko.js", import.meta.url));
const machine = MACHINES["cart-pole"];
const truth = truthOf(machine, 1);
const rows = await simulateLog(truth, machine, { seconds: 6 });

/** A folder with a guess and a log, and `furiko fit` on them. */
function bench(t, headers = ["t (s)", "x (m)", "theta (rad)", "F (N)"]) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "furiko-fit-"));
  t.after(() => fs.rmSync(cwd, { recursive: true }));
  fs.writeFileSync(path.join(cwd, "guess.json"), JSON.stringify(machine.guess));
  fs.writeFileSync(path.join(cwd, "log.csv"), csvOf(headers, rows));
  return {
    fit: (flags) =>
      spawnSync(
        process.execPath,
        [COMMAND, "fit", "log.csv", "--rig", "guess.json", ...flags.split(" ").filter(Boolean)],
        { cwd, encoding: "utf8" },
      ),
    read: (name) => fs.readFileSync(path.join(cwd, name), "utf8"),
    files: () => fs.readdirSync(cwd).sort(),
  };
}

test("it writes the rig, the report and a recording, and keeps the file that it replaces", (t) => {
  const { fit, read } = bench(t);
  const { status, stdout, stderr } = fit(
    "-o guess.json --report fit.html --recording play.json --from 1s --to 3,5",
  );
  assert.deepEqual([status, stdout], [0, ""], stderr);
  assert.match(stderr, /"theta \(rad\)" is pole: rad[^]*the fit is good/);
  const moving = ({ bodies }) => bodies[0].mass + bodies[1].mass;
  assert.ok(Math.abs(moving(JSON.parse(read("guess.json"))) / moving(truth) - 1) < 0.01);
  assert.deepEqual(JSON.parse(read("guess.json.bak")), machine.guess);
  assert.match(read("fit.html"), /The fit is good[^]*<svg/);
  assert.equal(readRecording(JSON.parse(read("play.json"))).duration, 2.5);
});

test("it asks for unclear columns with the flags that answer, and then prints the rig", (t) => {
  const { fit } = bench(t, ["t", "a", "b", "u"]);
  const asked = fit("");
  assert.equal(asked.status, 2);
  assert.match(asked.stderr, /position of "cart": "a", "b"\?\n.*--joint "cart=COLUMN"/);
  assert.equal(JSON.parse(fit("--joint cart=a --joint pole=b").stdout).bodies.length, 2);
});

test("a poor fit fails, and leaves only its report", (t) => {
  const { fit, files } = bench(t);
  const { status, stderr } = fit("--free-swing -o fitted.json --report fit.html");
  assert.equal(status, 1);
  assert.match(stderr, /the fit is poor[^]*motor at "cart"[^]*--keep-poor/);
  assert.deepEqual(files(), ["fit.html", "guess.json", "log.csv"]);
});

test("a wrong command line is refused, and no file is touched", (t) => {
  const { fit, files } = bench(t);
  for (const [flags, status, message] of [
    ["-o log.csv", 1, /log\.csv is there already, and is not a rig file/],
    ["--report guess.json", 1, /not a report/],
    ["--recording log.csv", 1, /not a recording/],
    ["-o out --report ./out", 2, /a file of their own/],
    ["--from 2", 2, /add --recording/],
    ["--recording play.json --from 3 --to 2", 2, /--to must be/],
    ["--joint cart", 2, /JOINT=COLUMN/],
    ["lost.csv", 1, /no file lost\.csv/],
  ]) {
    const result = fit(flags);
    assert.equal(result.status, status, flags);
    assert.match(result.stderr, message);
  }
  assert.deepEqual(files(), ["guess.json", "log.csv"]);
});
