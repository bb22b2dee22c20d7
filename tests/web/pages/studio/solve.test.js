import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { projectPoint } from "../../../../web/tools/camera/index.js";
import { turnedClockwise } from "../../../../web/tools/camera/index.js";
import {
  withCamera,
  withPhoto,
  withTurnedPhoto,
} from "../../../../web/pages/studio/model/changes.js";
import {
  fitsBanner,
  fitsPhoto,
  sizeIntoPhoto,
  sizeToFit,
} from "../../../../web/pages/studio/model/framing.js";
import { foundIn, withFoundMarks } from "../../../../web/pages/studio/model/found.js";
import { NEW_PROJECT } from "../../../../web/pages/studio/model/project.js";
import { RIGS, inspectRig, optionsOf, rigBounds } from "../../../../web/pages/studio/model/rigs.js";
import { solve } from "../../../../web/pages/studio/model/solve.js";
import { Store } from "../../../../web/pages/studio/model/store.js";
import { gridLines, horizonLine } from "../../../../web/pages/studio/stage/guides.js";
import { pixelDistance } from "../../tools/camera/fixtures.js";
import { PHOTO, TRUTH, marked, pixelOf, rectangleAt } from "./projects.js";

const engine = await loadEngine();
const footOf = ({ camera, rigPosition }) => projectPoint(camera, rigPosition);

test("every way of giving the scale finds the camera's height", () => {
  const ways = [
    { scaleBy: "side", knownLength: 1.2 },
    { scaleBy: "side", side: 3, knownLength: 0.9 },
    { scaleBy: "side", knownLength: 1.2, corners: rectangleAt(0.4), surfaceHeight: 0.4 },
    { scaleBy: "floor", knownLength: 0.5, ruler: [pixelOf(1, 2, 0), pixelOf(1.3, 2.4, 0)] },
    { scaleBy: "upright", knownLength: 2, ruler: [pixelOf(1, 4, 0), pixelOf(1, 4, 2)] },
  ];
  for (const way of ways) {
    const { camera } = solve(marked({ cameraHeight: 3, ...way }));
    assert.ok(Math.abs(camera.position[2] - 1.4) < 1e-4, JSON.stringify(way));
  }
  const inSky = solve(
    marked({
      scaleBy: "floor",
      ruler: [
        { x: 0, y: 0 },
        { x: 90, y: 0 },
      ],
    }),
  );
  assert.deepEqual([inSky.isScaleSound, inSky.cameraHeight], [false, 1.4]);
});

test("the rig starts on the rectangle, and stays on its spot of the photo", () => {
  assert.ok(pixelDistance(footOf(solve(marked())), pixelOf(1.4, 2.45, 0)) < 0.01);
  const foot = { x: 500, y: 900 };
  for (const changes of [{ size: 0.3 }, { cameraHeight: 2 }, { lensBy: "fov", fov: 40 }]) {
    assert.ok(pixelDistance(footOf(solve(marked({ foot, ...changes }))), foot) < 1e-6);
  }
});

test("crossed corners keep the last sound camera, and a whole drag is one undo", () => {
  const store = new Store(marked());
  store.update({ caption: "before" });
  const { camera } = store.solution;
  const [a, b, c, d] = store.project.corners;
  store.update({ corners: [a, c, b, d] }, "drag");
  store.update({ corners: [b, a, c, d] }, "drag");
  assert.equal(store.solution.calibration.warnings[0].code, "not-convex");
  assert.deepEqual(store.solution.camera, camera);
  store.undo();
  assert.deepEqual([store.project.corners, store.project.caption], [[a, b, c, d], "before"]);
});

test("the edge that disagrees is pointed out", () => {
  const edges = [..."xyz"].flatMap((axis, i) =>
    [
      [0.3, 3, 0],
      [2.5, 2.5, 0],
      [1.5, 2, 0.2],
    ].map((start) => ({
      axis,
      from: pixelOf(...start),
      to: pixelOf(...start.with(i, start[i] + 0.7)),
    })),
  );
  const suspectOf = (edges) => solve(marked({ method: "edges", edges })).suspect;
  assert.equal(suspectOf(edges), null);
  edges.forEach((edge, i) => {
    assert.equal(suspectOf(edges.with(i, { ...edge, axis: edge.axis === "x" ? "y" : "x" })), i);
  });
});

test("an fSpy camera and its photo may come in either order, and sideways", () => {
  const sideways = [1, 2, 3].reduce(turnedClockwise, TRUTH);
  const photo = { ...PHOTO, width: 800, height: 600, orientation: 6 };
  const stored = { ...PHOTO, width: 600, height: 800 };
  const turnedByHand = withTurnedPhoto(withPhoto(NEW_PROJECT, stored), photo);
  for (const camera of [TRUTH, sideways]) {
    for (const project of [
      withCamera(withPhoto(NEW_PROJECT, photo), { camera, metresPerUnit: 1 }),
      withCamera(turnedByHand, { camera, metresPerUnit: 1 }),
      withPhoto(withCamera(NEW_PROJECT, { camera, metresPerUnit: 1 }), photo),
    ]) {
      const { x, y } = projectPoint(solve(project).camera, [1, 3, 0.5]);
      assert.ok(pixelDistance({ x: 2 * x, y: 2 * y }, pixelOf(1, 3, 0.5)) < 1e-6);
    }
  }
  assert.throws(() => withCamera(marked(), { camera: { ...TRUTH, height: 900 } }), {
    code: "other-shape",
  });
});

test("each rig on offer fits a room, and can be shrunk into a photo or a banner", async () => {
  const offered = engine.rigNames.filter((name) => name !== "orbit");
  assert.deepEqual(
    offered.filter((name) => !RIGS.some((rig) => rig.name === name)),
    [],
  );
  for (const rig of offered) {
    const project = marked({ rig, foot: { x: 250, y: 1050 }, size: 3 });
    const facts = inspectRig(engine, { ...optionsOf(project), rig: await engine.loadRig(rig) });
    assert.ok(Math.max(...facts.outline.map((point) => point[2])) < 2.6, rig);
    for (const fits of [fitsPhoto, fitsBanner]) {
      const holds = (changes) => fits(PHOTO, rigBounds(solve({ ...project, ...changes }), facts));
      const shrunk = sizeToFit(project, facts, fits);
      assert.deepEqual([holds(shrunk), holds({ size: shrunk.size + 0.02 })], [true, false], rig);
    }
    const shown = rigBounds(solve({ ...project, ...sizeIntoPhoto(project, facts) }), facts);
    const { left, top, width, height } = shown;
    assert.ok(
      Math.min(left, top, PHOTO.width - left - width, PHOTO.height - top - height) > 0,
      rig,
    );
  }
});

test("the horizon runs through far points at the camera's height, and the grid stays below it", () => {
  const [left, right] = horizonLine(TRUTH);
  const horizonAt = (x) => left.y + ((right.y - left.y) * x) / right.x;
  for (const { x, y } of [pixelOf(1, 9, 1.4), pixelOf(8, 9, 1.4)])
    assert.ok(Math.abs(horizonAt(x) - y) < 1e-6);
  const ends = gridLines(TRUTH, [0, 1, 0], 0.5).flat();
  assert.ok(ends.length > 40 && ends.every(({ x, y }) => y > horizonAt(x)));
});

test("a crop that the edges showed stays in the camera, as marks are mended and the photo is turned", () => {
  const truth = { ...TRUTH, principalPoint: { x: 0.5, y: 0.3 } };
  const edges = ["x", "y", "z"].flatMap((axis, along) =>
    [
      [0.5, 2.5, 0],
      [2.2, 2.2, 0.6],
      [1, 3.5, 0.3],
    ].map((from) => ({
      axis,
      from: projectPoint(truth, from),
      to: projectPoint(truth, from.with(along, from[along] + 0.8)),
    })),
  );
  const found = foundIn({ camera: truth, warnings: [], edges, fovSource: "measured", light: null });
  const project = withFoundMarks(marked(), found);
  for (const each of [project, { ...project, edges: edges.slice(1) }]) {
    const { camera, calibration } = solve(each);
    assert.deepEqual(camera.principalPoint, truth.principalPoint);
    assert.ok(Math.abs(calibration.pitch - 22) < 0.01);
  }
  const turned = withTurnedPhoto(project, { ...PHOTO, width: 1200, height: 1600 });
  assert.deepEqual(turned.found.principalPoint, turnedClockwise(truth).principalPoint);
  const doubted = { ...project, method: "rectangle", found: { ...found, outcome: "unsure" } };
  assert.deepEqual(solve(doubted).camera.principalPoint, { x: 0.5, y: 0.5 });
});
