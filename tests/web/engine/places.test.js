// Sending a cart, an arm or a ball to a place, and poking along a slide.
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import { carryOverHalf, seededCrane } from "../../../scripts/bench/places.js";
import { seededUniform, withSimulation } from "../../../scripts/bench/trial.js";
import { ballAndBeam, cart, rigOf, rod } from "./rigs.js";

const engine = await loadEngine();
await Promise.all(engine.rigNames.map((name) => engine.loadRig(name)));

const pole = rod("pole", "cart", 0, 0.4, 0.3);
const crane = { ...rigOf([cart(), pole], { cart: 8 }), version: 3, goal: ["down"] };
const drivenBy = (motor, rig = rigOf([cart(), pole]), joint = "cart") => ({
  ...rig,
  version: 3,
  motors: [{ joint, ...motor }],
});
const wrapped = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));
const near = (value, wanted, tolerance, message = "") =>
  assert.ok(Math.abs(value - wanted) < tolerance, `${message} ${value} is not ${wanted}`);

/** rad from the vertical, of the link that leans most. */
function leanOf(run) {
  const leans = run.rig.links.map((_, link) => {
    const [pivot, tip] = [0, 1].map((at) => run.pointOn(link + 1, at));
    const [x, y, z] = tip.map((value, i) => value - pivot[i]);
    return Math.atan2(Math.hypot(x, y), Math.abs(z));
  });
  return Math.max(0, ...leans);
}

/** Runs for so many seconds, and gives what it saw. */
function watch(run, seconds) {
  const seen = { lean: 0, modes: new Set(), farthest: run.state.map(() => 0) };
  for (const end = run.time + seconds; run.time < end;) {
    run.advance(10);
    seen.lean = Math.max(seen.lean, leanOf(run));
    seen.modes.add(run.mode);
    seen.farthest = run.state.map((value, i) => Math.max(seen.farthest[i], Math.abs(value)));
  }
  return seen;
}

/** With the rig standing at its goal from the start. */
function standing(options, work) {
  const { state } = withSimulation(engine, options, (run) => run.linearise());
  withSimulation(engine, { ...options, state }, work);
}

test("a rig that stands goes to either end of its range and anywhere between, and stays up", () => {
  const uniform = seededUniform(3);
  for (const options of [
    { rig: "cart-pole", encoderCounts: 2048, delay: 0.02 },
    {
      rig: drivenBy({ type: "voltage", limit: 12, torqueConstant: 0.02, resistance: 2, gear: 300 }),
    },
    { rig: drivenBy({ type: "acceleration", limit: 8, maxSpeed: 0.3 }) },
    { rig: "double-cart-pole", goal: ["down", "up"] },
    { rig: "quadruple-cart-pole" },
    { rig: "furuta" },
    { rig: "twin-rotary" },
    { rig: "twin-rotary", controller: "switching" },
  ]) {
    standing(options, (run) => {
      const name = JSON.stringify(options);
      const index = run.rig.joints.findIndex((joint) => joint.name === run.rig.placed);
      const { range } = run.rig.joints[index];
      const half = range?.[1] ?? 1;
      assert.equal(run.spot, null);
      for (const share of [1, -1, uniform(-0.9, 0.9)]) {
        run.goTo([share * half]);
        const taken = range && Math.abs(share) === 1 ? 0.9 * share : share;
        near(run.spot[0], taken * half, 1e-12);
        const { lean, modes, farthest } = watch(run, 12);
        near(run.state[index], taken * half, 0.03 * half, name);
        assert.ok(lean < 0.1 && farthest[index] < (range ? 0.96 : 1.1) * half, name);
        assert.deepEqual([...modes].slice(-2), ["driving", "balancing"], name);
      }
      assert.deepEqual(run.warnings, []);
    });
  }
});

test("a rig that has stood for a while sets out as soon as it is first sent", () => {
  for (const rig of ["cart-pole", ballAndBeam(), crane]) {
    standing({ rig }, (run) => {
      const index = run.rig.joints.findIndex(({ name }) => name === run.rig.placed);
      run.advance(1500);
      run.goTo([0.3]);
      run.advance(750);
      assert.ok(run.state[index] > 0.1, `${run.state}`);
    });
  }
});

test("it keeps its place through a knock, a hand and a change of goal", () => {
  for (const rig of ["double-cart-pole", "twin-rotary"]) {
    withSimulation(engine, { rig }, (run) => {
      const index = run.rig.joints.findIndex(({ name }) => name === run.rig.placed);
      run.goTo([0.3]);
      for (const upset of [
        () => {},
        () => run.poke({ link: 1, impulse: run.impulses(1).knock }),
        () => run.setGoal(["down", "down"]),
        () => {
          run.steer(rig === "twin-rotary" ? { angle: 9 } : { position: -0.2 });
          run.advance(500);
          run.release();
        },
        () => run.setGoal(["up", "down"]),
      ]) {
        upset();
        run.advance(8000);
        assert.equal(run.mode, "balancing", `${rig}: ${upset}`);
        near(wrapped(run.state[index]), 0.3, 0.01, `${rig}: ${upset}`);
      }
      near(wrapped(run.linearise().state[index]), 0.3, 1e-9);
    });
  }
});

test("a twin rotary rig that was sent nowhere turns side on", () => {
  for (const controller of ["optimal", "switching"]) {
    withSimulation(engine, { controller, state: [Math.PI, Math.PI, 2, 0, 0, 0] }, (run) => {
      assert.deepEqual([...watch(run, 10).modes], ["balancing"]);
      near(run.state[2], Math.PI, 0.15);
    });
  }
});

test("any crane carries its load over half its rail in two periods, with under 1° of sway left", async () => {
  const uniform = seededUniform(7);
  for (const file of ["crane", ...Array.from({ length: 12 }, () => seededCrane(uniform))]) {
    const { periods, sway } = carryOverHalf(engine, await engine.loadRig(file));
    assert.ok(periods < 2 && sway < 1, `${periods}, ${sway}°: ${JSON.stringify(file)}`);
  }
});

test("a crane that is sent on before it arrives keeps off its stops, and ends at the last place", () => {
  const uniform = seededUniform(5);
  withSimulation(engine, { rig: crane }, (run) => {
    assert.deepEqual(run.goal, ["down"]);
    for (const pause of [0.02, 0.1, 0.4]) {
      for (let i = 0; i < 8; i += 1) {
        run.goTo([uniform(-0.5, 0.5)]);
        const { farthest, lean, modes } = watch(run, pause);
        assert.ok(farthest[0] < 0.49 && lean < 1.2 && !modes.has("swinging"), `${farthest}`);
      }
      watch(run, 2.5);
      near(run.state[0], run.spot[0], 0.005);
      assert.ok(watch(run, 1).lean < 0.01 && run.mode === "balancing");
    }
  });
});

test("left alone, a crane or a ball wanders instead of letting go, and a replay repeats that", () => {
  for (const rig of [crane, ballAndBeam()]) {
    withSimulation(engine, { rig }, (run) => {
      run.letsGo = true;
      run.advance(9000);
      const { gestures, state } = run;
      assert.ok(gestures.length >= 2 && gestures.every(({ type }) => type === "goTo"));
      run.letsGo = false;
      run.replay(JSON.parse(JSON.stringify(gestures)));
      run.advance(9000);
      assert.deepEqual(run.state, state);
    });
  }
});

test("a controller alone takes a plant elsewhere to its place", () => {
  for (const rig of [crane, "cart-pole"]) {
    const controller = engine.createController({ rig });
    withSimulation(engine, { rig, controller: "manual" }, (plant) => {
      assert.throws(() => controller.goTo([9]), /spot\[0\] \(cart\)/);
      for (let step = 0; step < 5000; step += 1) {
        controller.goTo([-0.2]);
        plant.setInputs(controller.act(plant.state));
        plant.advance(1);
      }
      near(plant.state[0], -0.2, 0.005);
      assert.equal(controller.mode, "balancing");
    });
    controller.dispose();
  }
});

test("a wrong place or slide is refused by name, and changes nothing", () => {
  withSimulation(engine, { rig: crane }, (run) => {
    for (const spot of [[0.51], [-1], [NaN], ["0.1"]]) {
      assert.throws(() => run.goTo(spot), /spot\[0\] \(cart\) must be a number from -0.5 to 0.5 m/);
    }
    for (const spot of [0.1, [], [0, 0], undefined]) {
      assert.throws(() => run.goTo(spot), /spot must be a list of one number \(cart\)/);
    }
    for (const [poke, message] of [
      [{ joint: "pole", impulse: 0 }, /joint \(a slide\) must be one of cart, not "pole"/],
      [{ joint: 1, impulse: 0 }, /must be one of cart/],
      [{ joint: "cart", impulse: 1e6 }, /impulse .* the limit for cart/],
      [{ joint: "cart" }, /impulse must be a number/],
      [{ joint: "cart", link: 1, impulse: 0 }, /"link" .* is unknown in a poke/],
    ]) {
      assert.throws(() => run.poke(poke), message);
    }
    assert.deepEqual([run.gestures, run.spot], [[], null]);
  });
  for (const rig of ["acrobot", "reaction-wheel", rigOf([cart(), pole])]) {
    withSimulation(engine, { rig }, (run) => assert.throws(() => run.goTo([0]), /no cart or arm/));
  }
  for (const rig of ["twin-rotary", "two-wheeler"]) {
    withSimulation(engine, { rig }, (run) =>
      assert.throws(() => run.poke({ joint: "x", impulse: 0 }), /has no slide/),
    );
  }
  assert.throws(() => engine.createSimulation({ rig: { ...crane, goal: [] } }), /rig\.goal must/);
});

test("a poke along a slide gives the rig just that momentum", () => {
  withSimulation(engine, { rig: rigOf([cart(), pole]) }, (run) => {
    run.poke({ joint: "cart", impulse: -0.4 });
    const [, , speed, rate] = run.state;
    near(1.3 * speed + 0.3 * 0.2 * rate, -0.4, 1e-12);
    // None about the hinge.
    near(0.3 * 0.2 * speed + ((0.3 * 0.4 ** 2) / 3) * rate, 0, 1e-12);
    assert.deepEqual(run.gestures, [{ type: "poke", joint: "cart", impulse: -0.4, step: 0 }]);
  });
});

test("any ball on a beam is held, comes back after any poke, and goes where it is sent", () => {
  const uniform = seededUniform(11);
  for (let i = 0; i < 8; i += 1) {
    const [length, ball] = [uniform(0.3, 1.5), 0.003 * 200 ** uniform(0, 1)];
    const limit = uniform(1.5, 5) * 9.81 * length * (ball + 0.15);
    const sizes = { length, ball, aside: ((i % 2) * length) / 2, limit };
    const name = JSON.stringify(sizes);
    withSimulation(engine, { rig: ballAndBeam(sizes), state: [0, length / 5, 0, 0] }, (run) => {
      assert.deepEqual([run.rig.links, run.rig.placed], [[], "ball"]);
      for (const [size, impulse] of Object.entries(run.impulses("ball"))) {
        watch(run, 6);
        near(run.state[1], 0, 0.01 * length, name);
        run.poke({ joint: "ball", impulse });
        const { farthest } = watch(run, 1);
        assert.ok(
          farthest[1] > length / 30 && (size !== "nudge" || farthest[1] < length / 2),
          name,
        );
      }
      run.goTo([0.4 * length]);
      watch(run, 14);
      near(run.state[1], 0.4 * length, 0.01 * length, name);
      assert.deepEqual([run.mode, run.warnings], ["balancing", []], name);
    });
  }
});

test("a beam on a servo holds its ball too, and no poke moves a cart on a stepper", () => {
  const servo = { type: "acceleration", limit: 30, maxSpeed: 4 };
  withSimulation(engine, { rig: drivenBy(servo, ballAndBeam(), "beam") }, (run) => {
    run.poke({ joint: "ball", impulse: run.impulses("ball").knock });
    run.goTo([-0.2]);
    watch(run, 12);
    near(run.state[1], -0.2, 0.005);
  });
  withSimulation(engine, { rig: drivenBy(servo) }, (run) => {
    run.poke({ joint: "cart", impulse: run.impulses("cart").limit });
    run.state.forEach((value) => near(value, 0, 1e-6));
  });
});

test("without end stops a ball comes back from any knock, and says so if it is lost", () => {
  const rig = ballAndBeam();
  for (const { joint } of rig.bodies) delete joint.range;
  withSimulation(engine, { rig }, (run) => {
    const { knock, limit } = run.impulses("ball");
    run.poke({ joint: "ball", impulse: knock });
    watch(run, 6);
    near(run.state[1], 0, 0.005);
    run.poke({ joint: "ball", impulse: limit });
    run.advance(11000);
    assert.ok(Math.abs(run.state[1]) < 0.005 || run.warnings.length > 0, `${run.state}`);
  });
});

test("a ball that sticks a little is got moving", () => {
  const rig = ballAndBeam();
  rig.bodies[1].joint.friction = 0.002;
  withSimulation(engine, { rig }, (run) => {
    run.goTo([0.2]);
    watch(run, 8);
    near(run.state[1], 0.2, 0.02);
  });
});

test("a beam says so if its motor cannot hold the ball where it is sent", () => {
  withSimulation(engine, { rig: ballAndBeam({ limit: 0.15 }) }, (run) => {
    assert.deepEqual(run.warningCodes, []);
    run.goTo([0.35]);
    assert.deepEqual(run.warningCodes, ["no-equilibrium"]);
    run.goTo([0]);
    assert.deepEqual(run.warningCodes, []);
  });
});
