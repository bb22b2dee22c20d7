// Marks are kept wherever they can be, and what stands in for bad ones is sound.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { projectPoint } from "furiko/camera";
import { loadEngine } from "furiko/engine";
import {
  withCamera,
  withPhoto,
  withTag,
  withTurnedPhoto,
} from "../../../../web/pages/studio/model/changes.js";
import { MESSAGES } from "../../../../web/pages/studio/messages/index.js";
import { parseDraft, parsePast } from "../../../../web/pages/studio/model/draft.js";
import { fitsAmply, isSpeck, sizeToFit } from "../../../../web/pages/studio/model/framing.js";
import { NEW_PROJECT } from "../../../../web/pages/studio/model/project.js";
import {
  REPLACEABLE,
  losesMarks,
  replacedParts,
} from "../../../../web/pages/studio/model/replaced.js";
import { projectFromTag } from "../../../../web/pages/studio/model/resume.js";
import { inspectRig, rigBounds } from "../../../../web/pages/studio/model/rigs.js";
import { solve } from "../../../../web/pages/studio/model/solve.js";
import { Store } from "../../../../web/pages/studio/model/store.js";
import { describeDoubt } from "../../../../web/pages/studio/model/verdict.js";
import { between, pixelDistance, posedCamera } from "../../tools/camera/fixtures.js";
import { PHOTO, TRUTH, marked, rectangleAt } from "./projects.js";

const engine = await loadEngine();
const ROOM = { ...PHOTO, fingerprint: "0123456789abcdef012345678" };
const RESAVED = { ...ROOM, id: "photo-2", fingerprint: "1123456789abcdee012345678" };
const OTHER = { ...ROOM, id: "photo-3", fingerprint: "0123456789abcdef012345000" };
const CAMERA = { fov: "48", "camera-position": "0.5 -2.6 1.4", "camera-target": "0 0 0.6" };
const tag = (attributes) => projectFromTag({ attributes, styles: {} }, engine.rigs);
const turned = (project) => {
  const { width, height } = project.photo;
  return withTurnedPhoto(project, { ...project.photo, width: height, height: width });
};

test("wherever a drag wanders, marks that give no camera leave the one from before it", () => {
  const pixels = fc.record({ x: between(0, 1600), y: between(0, 1200) });
  let refusals = 0;
  const property = fc.property(fc.nat(3), pixels, (index, end) => {
    const store = new Store(marked({ lensBy: "fov", fov: 55 }));
    store.update({});
    const { camera, corners } = store.solution;
    const { x, y } = corners[index];
    for (const part of [0.02, 0.1, 0.3, 0.6, 1]) {
      const pixel = { x: x + part * (end.x - x), y: y + part * (end.y - y) };
      store.update({ corners: corners.with(index, pixel) }, "drag");
    }
    if (store.solution.calibration.camera) return;
    refusals++;
    assert.deepEqual(store.solution.camera, camera);
    assert.deepEqual(solve(JSON.parse(JSON.stringify(store.project))).camera, camera);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
  assert.ok(refusals > 20, `${refusals} drags ended without a camera`);
});

test("a doubtful view that was let go does not become the one that is kept", () => {
  const store = new Store(marked({ lensBy: "fov", fov: 55 }));
  store.update({});
  const { camera, corners } = store.solution;
  store.update({ corners: corners.with(0, { x: corners[0].x + 150, y: corners[0].y }) });
  assert.ok(store.solution.calibration.camera);
  assert.equal(store.solution.calibration.warnings[0].code, "poor-fit");
  store.update({ corners: corners.with(0, { x: 1500, y: 600 }) });
  assert.deepEqual(store.solution.camera, camera);
});

test("absent, unfinished and bad marks are each doubted, and good ones are not", () => {
  const [a, b, c, d] = rectangleAt(0);
  const cases = [
    [{}, /^$/],
    [{ corners: null }, /not marked/],
    [{ method: "edges" }, /not marked/],
    [{ unmovedCorners: [2] }, /not finished/],
    [{ method: "edges", edges: [{ axis: "z", from: a, to: d }] }, /not finished/],
    [{ corners: [a, c, b, d] }, /crosses itself/],
    [{ scaleBy: "side", knownLength: 0.02 }, /no believable/],
    [{ photo: { ...PHOTO, exif: { verticalFov: null, code: "fisheye" } } }, /fisheye/],
    [withCamera(marked(), { camera: TRUTH, metresPerUnit: 1, bent: "panorama" }), /panorama/],
    [{ tableHeight: 2 }, /above the table/],
  ];
  for (const [changes, expected] of cases) {
    assert.match(describeDoubt(marked(changes), solve(marked(changes))), expected);
  }
});

test("marks, lens and camera turn with the photo, and four turns change nothing", () => {
  const foot = { x: 500, y: 900 };
  for (const project of [
    marked({ foot }),
    marked({ foot, lensBy: "fov", fov: 55 }),
    marked({ foot, lensBy: "sensor", focalLength: 4, sensorHeight: 4.16 }),
    withTag(marked(), tag(CAMERA)),
    withCamera(marked(), { camera: TRUTH, metresPerUnit: 1 }),
  ]) {
    const tipOf = (project) => {
      const { camera, rigPosition } = solve(project);
      return projectPoint(camera, rigPosition.with(2, 1));
    };
    const { x, y } = tipOf(project);
    if (project.imported?.source !== "fspy")
      assert.ok(pixelDistance(tipOf(turned(project)), { x: 1200 - y, y: x }) < 0.1);
    assert.ok(pixelDistance(tipOf([1, 2, 3, 4].reduce(turned, project)), { x, y }) < 0.1);
  }
});

test("whatever is brought for the same picture keeps its marks", () => {
  const project = marked({ photo: ROOM });
  for (const next of [
    withPhoto(project, RESAVED),
    withCamera(project, { camera: TRUTH, metresPerUnit: 1 }),
    withTag(project, tag({ ...CAMERA, photo: "lab.jpg" })),
    withTag(project, tag({ ...CAMERA, photo: "a.jpg", "data-fingerprint": ROOM.fingerprint })),
    withTag(project, tag({ photo: "lab.jpg" })),
    withTag(project, tag({ rig: "acrobot" })),
  ]) {
    assert.deepEqual([next.corners, losesMarks(project, next)], [project.corners, false]);
    assert.ok(next.photo.id);
  }
  const half = withPhoto(project, { ...RESAVED, width: 800, height: 600 });
  assert.equal(half.corners[1].x, project.corners[1].x / 2);
  for (const next of [
    withPhoto(project, OTHER),
    withTag(project, tag({ ...CAMERA, photo: "other.jpg" })),
    withTag(project, tag({ ...CAMERA, photo: "lab.jpg", "data-fingerprint": OTHER.fingerprint })),
  ]) {
    assert.ok(losesMarks(project, next));
  }
});

test("a tag takes its own photo under any name, and another only when the user insists", () => {
  const attributes = { ...CAMERA, photo: "lab.jpg", "data-fingerprint": ROOM.fingerprint };
  const awaiting = withTag(NEW_PROJECT, tag(attributes));
  assert.equal(withPhoto(awaiting, { ...RESAVED, name: "IMG_1.jpg" }).photo.name, "lab.jpg");
  assert.throws(() => withPhoto(awaiting, OTHER), { code: "other-photo" });
  assert.equal(withPhoto(awaiting, OTHER, true).method, "imported");
});

test("undo and redo go both ways, and a damaged history is dropped", () => {
  const store = new Store(marked({ caption: "b" }), parsePast(JSON.stringify([marked()])));
  const captions = ["undo", "undo", "redo", "redo"].map((way) => {
    store[way]();
    return store.project.caption;
  });
  assert.deepEqual(captions, ["", "", "b", "b"]);
  for (const json of [null, "{", "{}", "[1, {}, null", '[{"version":4}]', '[{"size":"big"}]']) {
    assert.deepEqual(parsePast(json), [], json);
  }
});

test("a table lifts the rig whatever gives the scale, but not in a draft of version 1", () => {
  for (const scaleBy of ["camera", "side", "floor", "upright"]) {
    const project = marked({ scaleBy, knownLength: 1.2, tableHeight: 0.3 });
    const onFloor = solve({ ...project, tableHeight: 0 }).cameraHeight;
    assert.ok(Math.abs(solve(project).cameraHeight - (onFloor - 0.3)) < 1e-9, scaleBy);
    const old = JSON.stringify({ ...project, version: 1 });
    for (const { version, tableHeight } of [parseDraft(old), ...parsePast(`[${old}]`)]) {
      assert.deepEqual([version, tableHeight], [3, scaleBy === "camera" ? 0.3 : 0]);
    }
  }
});

test("a table top gives no speck: the rig stands on the floor, or true to size on the table", () => {
  const truth = posedCamera({ heading: 80, pitch: 5, cameraHeight: 1.2, verticalFov: 55 });
  const corners = [
    [0, 2.4],
    [1.2, 2.4],
    [1.2, 3.1],
    [0, 3.1],
  ].map(([x, y]) => projectPoint(truth, [x, y, 0.9]));
  const project = marked({ corners, cameraHeight: 1.5, lensBy: "fov", fov: 55 });
  const facts = inspectRig(engine, {});
  const speckOf = (changes) => isSpeck(PHOTO, rigBounds(solve({ ...project, ...changes }), facts));
  assert.equal(speckOf({}), false);
  const { camera, rigPosition } = solve({ ...project, cameraHeight: 1.2, tableHeight: 0.9 });
  const tip = projectPoint(camera, rigPosition.with(2, 1));
  assert.ok(pixelDistance(tip, projectPoint(truth, [0.6, 2.75, 1.9])) < 0.5);

  // Dragged onto the table with the floor's scale, it is noticed, and can be enlarged.
  const foot = projectPoint(truth, [0.6, 2.75, 0.9]);
  assert.equal(speckOf({ foot }), true);
  assert.equal(speckOf(sizeToFit({ ...project, foot }, facts, fitsAmply, 3)), false);
});

test("what is said to be replaced is just what the user gave, and has now lost", () => {
  const rigs = { get: () => undefined };
  const things = [{ outlines: [[0, 0, 9, 0, 9, 9]], foot: null, footHeight: 0 }];
  const work = marked({ photo: ROOM });
  const dressed = {
    ...work,
    caption: "A rig",
    look: "lines",
    rig: "acrobot",
    foreground: { things },
  };
  const awaiting = withTag(NEW_PROJECT, tag({ ...CAMERA, photo: "lab.jpg" }));
  for (const [before, after, expected] of [
    [NEW_PROJECT, work, []],
    [work, withPhoto(work, RESAVED), []],
    [work, withPhoto(work, { ...RESAVED, width: 800, height: 600 }), []],
    [awaiting, withPhoto(awaiting, ROOM), []],
    [{ ...work, corners: null }, withPhoto(work, OTHER), ["photo"]],
    [dressed, withPhoto(dressed, OTHER), ["photo", "marks", "things"]],
    [dressed, withTag(dressed, tag({ photo: "lab.jpg" })), ["rig", "things", "look", "words"]],
    [work, withTag(work, tag({ ...CAMERA, photo: "lab.jpg" })), ["camera"]],
  ]) {
    assert.deepEqual(replacedParts(before, after, rigs), expected);
  }
  for (const part of REPLACEABLE) assert.ok(MESSAGES.en[`part.${part}`], part);
});

test("a rig from a tag keeps its size on a table, whether or not the tag tells of the table", () => {
  const property = fc.property(
    between(0.4, 1.1),
    between(0.3, 0.9),
    fc.boolean(),
    (table, above, isTold) => {
      const attributes = {
        ...CAMERA,
        "camera-position": `0.5 -2.6 ${above}`,
        ...(isTold && { "data-table": `${table}` }),
      };
      const project = withTag(NEW_PROJECT, tag(attributes));
      assert.equal(project.tableHeight, isTold ? table : 0);
      assert.ok(Math.abs(solve({ ...project, tableHeight: table }).cameraHeight - above) < 1e-6);
    },
  );
  fc.assert(property, { seed: 1 });
});
