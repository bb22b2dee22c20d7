// Logs are told from other files, and a draft keeps them with their fit.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import {
  keptFilesOf,
  storedIdsOf,
  withKeptIds,
  withStoredFiles,
} from "../../../../web/pages/studio/model/attachments.js";
import { parseDraft } from "../../../../web/pages/studio/model/draft.js";
import { withColumn, withLog, withoutLog } from "../../../../web/pages/studio/model/logs.js";
import { NEW_PROJECT, canReach } from "../../../../web/pages/studio/model/project.js";
import { withPaths } from "../../../../web/pages/studio/opening/brought.js";
import { sortFiles } from "../../../../web/pages/studio/opening/sort.js";
import { urdf } from "../../tools/import/samples.js";

const FROZEN = readFileSync(new URL("fixtures/draft-v3-log.json", import.meta.url), "utf8");
const sorted = (...files) =>
  sortFiles(withPaths(files.map(([name, bytes]) => new File([bytes], name))), NEW_PROJECT);
const namesOf = (files) => files.map((each) => (each.file ?? each).name);

test("a table of numbers is a log however it was saved, also beside a model and its table of links", async () => {
  const saved = fc.record({
    name: fc.constantFrom("run.csv", "RUN.TSV", "run.txt", "run.dat", "run.log"),
    separator: fc.constantFrom(",", ";", "\t", "  ", ", ", '","', "|", " s, "),
    point: fc.constantFrom(".", ","),
    end: fc.constantFrom("\n", "\r\n", "\r"),
    top: fc.constantFrom([], ["時間 角度"], ["Bench 2", "", "t a"]),
    encoding: fc.constantFrom("utf8", "utf16le"),
  });
  const property = fc.asyncProperty(
    saved,
    async ({ name, separator, point, end, top, encoding }) => {
      const rows = Array.from({ length: 50 }, (_, i) =>
        [i / 100, Math.sin(i)].map((x) => x.toFixed(3).replace(".", point)).join(separator),
      );
      const log = [name, Buffer.from(`\ufeff${[...top, ...rows].join(end)}`, encoding)];
      const links = ["rig.csv", "Link Name,Mass,X\nbase,0.5,0\nrod,0.1,0.2\n"];
      const batch = await sorted(log, ["rig.urdf", urdf()], links);
      assert.deepEqual(
        [namesOf(batch.logs), namesOf(batch.model)],
        [[name], ["rig.urdf", "rig.csv"]],
      );
      const alone = await sorted(log, ["LICENSE", "MIT"]);
      assert.deepEqual([namesOf(alone.logs), alone.unused], [[name], ["LICENSE"]]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("the frozen draft keeps its log, its fit and its recording, under the names that its zip has", () => {
  const project = parseDraft(FROZEN);
  assert.deepEqual(project, { ...NEW_PROJECT, ...JSON.parse(FROZEN) });
  for (const { id } of [project.logs[0], project.fit, project.recording])
    assert.ok(storedIdsOf(project).includes(id));
  const files = keptFilesOf(project);
  const awaiting = withStoredFiles(project, () => false);
  assert.deepEqual(storedIdsOf(awaiting), []);
  const found = withKeptIds(awaiting, ({ name }) => files.find((file) => file.name === name).id);
  assert.deepEqual(keptFilesOf(found), files);
  for (const logs of [null, {}, [null], [{ name: 3 }]])
    assert.throws(() => parseDraft(JSON.stringify({ ...project, logs })), {
      code: "draft-damaged",
    });
});

test("any change of the logs or their columns clears the fit, and leaves the rig and the recording", () => {
  const project = { ...parseDraft(FROZEN), step: "log" };
  for (const changes of [
    withLog(project, { id: "new", name: project.logs[0].name }),
    withLog(project, { id: "new", name: "other.csv" }),
    withoutLog(project, 0),
    withColumn(project, { role: "input", joint: "cart" }, null),
  ]) {
    const next = { ...project, ...changes };
    assert.deepEqual(
      [next.fit, next.rigFile, next.recording],
      [null, project.rigFile, project.recording],
    );
    assert.ok(canReach(next, next.step));
  }
});
