import assert from "node:assert/strict";
import test from "node:test";
import { Attempt } from "../../../../web/pages/home/attempt.js";
import { Tour } from "../../../../web/pages/home/tour.js";

for (const links of [3, 4])
  test(`a tour visits all goals of ${links} links in turn, and moves on only from a rig that has stood`, () => {
    const tour = new Tour();
    let [time, goal] = [0, Array(links).fill("up")];
    const after = (seconds, mode) => tour.next({ mode, goal, time: (time += seconds) });
    const visited = [];
    for (let stop = 0; stop < 2 ** links; stop += 1) {
      assert.equal(
        after(60, "swinging") ?? after(1, "balancing") ?? after(2, "balancing"),
        undefined,
      );
      goal = after(1, "balancing");
      visited.push(`${goal}`);
    }
    assert.deepEqual([new Set(visited).size, visited.at(-1).includes("down")], [2 ** links, false]);

    tour.touched();
    assert.equal(after(1, "balancing") ?? after(14, "balancing") ?? after(30, "held"), undefined);
    assert.equal(after(1, "balancing") ?? after(14, "balancing"), undefined);
    assert.ok(after(2, "balancing"));
  });

test("a pole is up after a second near the top, on any turn, and not by swinging through", () => {
  const attempt = new Attempt();
  const follow = (...samples) => {
    for (const [time, halfTurns] of samples) attempt.observe(time, halfTurns * Math.PI);
    return [attempt.upAfter, attempt.longest];
  };
  assert.deepEqual(follow([0, 0], [1, 0.95], [1.5, 1.05], [2, 1.2]), [null, null]);
  assert.deepEqual(follow([3, 2.9], [4, 3], [6, 3.1], [7, 2]), [3, 3]);
  assert.deepEqual(follow([8, -1], [10, -1]), [3, 3]);
  assert.deepEqual(follow([12, -1]), [3, 4]);
});
