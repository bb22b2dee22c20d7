import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { floorPoint, projectPoint, vector, withUpAxis } from "furiko/camera";
import { withCamera, withPhoto } from "../../../../web/pages/studio/model/changes.js";
import { withRigInView } from "../../../../web/pages/studio/model/first-place.js";
import { fitsPhoto } from "../../../../web/pages/studio/model/framing.js";
import { NEW_PROJECT } from "../../../../web/pages/studio/model/project.js";
import { rigBounds } from "../../../../web/pages/studio/model/rigs.js";
import { solve } from "../../../../web/pages/studio/model/solve.js";
import { posedCamera } from "../../tools/camera/fixtures.js";

const SIZE = { width: 1200, height: 900 };
const FACTS = {
  outline: [-0.55, 0.55].flatMap((x) =>
    [-0.55, 0.55].flatMap((y) => [
      [x, y, 0],
      [x, y, 1.1],
    ]),
  ),
};

const between = (min, max) => fc.integer({ min, max });

test("a rig from an fSpy camera starts upright and whole, wherever the origin is and whichever axis is up", () => {
  const poses = fc.record({
    heading: between(0, 359),
    pitch: fc.oneof(between(0, 40), between(-40, -32)),
    roll: between(-12, 12),
    verticalFov: between(40, 60),
  });
  const spots = fc.record({ x: between(30, 1170), y: between(30, 870) });
  const axes = fc.constantFrom("+z", "-z", "+y", "-y", "+x");
  const property = fc.property(
    poses,
    spots,
    axes,
    fc.constantFrom(null, 1),
    (pose, spot, axis, metresPerUnit) => {
      const view = posedCamera({ ...SIZE, ...pose, cameraHeight: 1.5 });
      const origin = floorPoint(view, spot) ?? floorPoint(view, spot, 3);
      fc.pre(origin !== null && vector.length(origin) < 20);
      const [position, target] = [view.position, view.target].map((point) =>
        vector.subtract(point, origin),
      );
      const camera = withUpAxis({ ...view, position, target }, axis);
      const opened = withPhoto(NEW_PROJECT, { id: "a", name: "a.jpg", ...SIZE, exif: null });
      const solution = solve(withRigInView(withCamera(opened, { camera, metresPerUnit }), FACTS));

      assert.ok(fitsPhoto(SIZE, rigBounds(solution, FACTS)));
      const [foot, top] = [0, 0.1].map((z) =>
        projectPoint(solution.camera, vector.add(solution.rigPosition, [0, 0, z])),
      );
      assert.ok(foot.y - top.y > Math.abs(foot.x - top.x));
      // Looking steeply up along one axis is also looking down along another.
      if (pose.pitch >= 0) assert.ok(Math.abs(solution.camera.roll - pose.roll) < 1e-6);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});
