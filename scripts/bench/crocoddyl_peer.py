"""Solves a cart-pole's swing-up with Crocoddyl's BoxFDDP, and scores its plans beside Furiko's.

Crocoddyl cannot choose the duration. So each tuning stretches every guess to one duration, and the
tuning with the least time to an accepted plan is reported. Building a problem is not timed.
"""

import itertools
import json
import sys
import time

import crocoddyl as croc
import numpy as np
from cart_pole_problem import CartPoleProblem

DURATIONS = (2.2, 3)  # s
INTERVALS = (0.03, 0.06, 0.12)  # s
ITERATIONS = (6, 12, 24, 48)  # At most. A first stage with a softer end gained nothing.
TUNING_GUESSES = 4

given = json.load(sys.stdin)
problem = CartPoleProblem(given)
n = problem.n
state = croc.StateMultibody(problem.model)


class End(croc.ActionModelAbstract):
    """Furiko's penalty on the end, with angles taken the short way round."""

    def __init__(self):
        super().__init__(state, n)
        self.hessian = 2 * np.array(given["penalty"])

    def calc(self, data, x, u=None):
        error = problem.error(x)
        data.xnext, data.cost = x, error @ self.hessian @ error / 2

    def calcDiff(self, data, x, u=None):
        data.Lx, data.Lxx = self.hessian @ problem.error(x), self.hessian


def running_model(interval):
    """Bounds of zero on the passive joints keep every call in C++."""
    free = np.full(2 * n, 1e9)
    free[0] = given["freeShare"] * problem.rail
    barrier = croc.ActivationModelQuadraticBarrier(croc.ActivationBounds(-free, free))
    costs = croc.CostModelSum(state, n)
    costs.addCost("effort", croc.CostModelResidual(state, croc.ResidualModelControl(state, n)), 2)
    rail_weight = given["rangeWeight"] * problem.time_weight / (problem.rail - free[0]) ** 2
    rail = croc.CostModelResidual(state, barrier, croc.ResidualModelState(state, np.zeros(2 * n), n))
    costs.addCost("rail", rail, 2 * rail_weight)
    dynamics = croc.DifferentialActionModelFreeFwdDynamics(state, croc.ActuationModelFull(state), costs)
    model = croc.IntegratedActionModelRK(dynamics, croc.RKType.four, interval)
    model.u_ub = given["inputShare"] * problem.limit * problem.push
    model.u_lb = -model.u_ub
    return model


def solve(guess, duration, interval, iterations):
    knots, end = round(duration / interval), End()
    shooting = croc.ShootingProblem(np.zeros(2 * n), [running_model(interval)] * knots, end)
    solver = croc.SolverBoxFDDP(shooting)
    solver.th_stop = 1e-3 * problem.time_weight  # The planner does not polish either.
    forces = np.interp(np.linspace(0, 1, knots), np.linspace(0, 1, len(guess["inputs"])), guess["inputs"])
    us = [force * problem.push for force in forces]
    began = time.process_time()
    solver.solve(shooting.rollout(us), us, iterations, False)
    milliseconds = 1000 * (time.process_time() - began)
    us = solver.us
    cost = problem.score(knots * interval, np.array(solver.xs), lambda t: us[min(int(t / interval), knots - 1)][0])
    return {"milliseconds": milliseconds, "cost": cost}


def score_ours(answer):
    # JSON turns a number that is not finite into null.
    inputs, states = (np.array(answer[part], float) for part in ("inputs", "states"))
    times = np.linspace(0, answer["duration"] or 0, len(inputs))
    cost = problem.score(times[-1], states.reshape(-1, 2 * n), lambda t: np.interp(t, times, inputs))
    return {"milliseconds": answer["milliseconds"], "cost": cost}


def plans_a_millisecond(scores):
    return sum(it["cost"] is not None for it in scores) / sum(it["milliseconds"] for it in scores)


guesses = [trial["guess"] for trial in given["trials"]]
first = {
    tuning: [solve(guess, *tuning) for guess in guesses[:TUNING_GUESSES]]
    for tuning in itertools.product(DURATIONS, INTERVALS, ITERATIONS)
}
best = max(first, key=lambda tuning: plans_a_millisecond(first[tuning]))
answer = {
    "ours": [score_ours(trial["answer"]) for trial in given["trials"]],
    "theirs": first[best] + [solve(guess, *best) for guess in guesses[TUNING_GUESSES:]],
    "tuning": f"{best[0]} s in steps of {best[1]}, {best[2]} iterations",
}
print(json.dumps(answer))
