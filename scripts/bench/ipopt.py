"""Solves the planner's problem with CasADi and IPOPT, by direct multiple shooting.

Reads the problem and the guesses as JSON, and prints the cost and the time of each solve. Building
the solver is not timed.
"""

import json
import sys
import time

import casadi as ca
import numpy as np

problem = json.load(sys.stdin)
p = problem["parameters"]
intervals = int(problem["intervals"])


def slope(x, u):
    """x is both angles, both rates, then the arm's rate."""
    share = 2 / np.pi * ca.atan(ca.fmax(0, ca.fabs(x[4]) - p["maxSpeed"]))
    arm = (1 - share) * u - 10 * share * x[4]
    rods = [
        ca.sin(x[i]) * ca.cos(x[i]) * x[4] ** 2
        - 1.5 / p[f"length{i + 1}"] * (p["armRadius"] * arm * ca.cos(x[i]) + p["gravity"] * ca.sin(x[i]))
        - p[f"damping{i + 1}"] * x[2 + i]
        for i in range(2)
    ]
    return ca.vertcat(x[2], x[3], *rods, arm)


def rk4_step():
    x, u, v, h = ca.SX.sym("x", 5), ca.SX.sym("u"), ca.SX.sym("v"), ca.SX.sym("h")
    k1 = slope(x, u)
    k2 = slope(x + h / 2 * k1, (u + v) / 2)
    k3 = slope(x + h / 2 * k2, (u + v) / 2)
    k4 = slope(x + h * k3, v)
    return ca.Function("step", [x, u, v, h], [x + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)])


step = rk4_step()


def build_solver():
    states, u = ca.SX.sym("x", 5, intervals + 1), ca.SX.sym("u", intervals + 1)
    duration, start = ca.SX.sym("T"), ca.SX.sym("start", 5)
    h = duration / intervals
    gaps = [states[:, k + 1] - step(states[:, k], u[k], u[k + 1], h) for k in range(intervals)]
    effort = h / 3 * ca.sum1(u[:-1] ** 2 + u[:-1] * u[1:] + u[1:] ** 2)
    end = states[:, -1]
    error = ca.vertcat(ca.atan2(-ca.sin(end[:2]), -ca.cos(end[:2])), end[2:])
    penalty = ca.bilin(ca.DM(problem["penalty"]).reshape((5, 5)), error, error)
    program = {
        "x": ca.vertcat(ca.vec(states), u, duration),
        "p": start,
        "f": effort + problem["timeWeight"] * duration + penalty,
        "g": ca.vertcat(states[:, 0] - start, *gaps),
    }
    # A loose tolerance, since the planner does not polish either.
    options = {"print_level": 0, "sb": "yes", "tol": 1e-3, "max_iter": 1000}
    return ca.nlpsol("swing_up", "ipopt", program, {"print_time": False, "ipopt": options})


def solve(solver, guess):
    knots = np.linspace(0, 1, intervals + 1)
    u = np.interp(knots, np.linspace(0, 1, len(guess["inputs"])), guess["inputs"])
    states = [ca.DM(guess["start"])]
    for k in range(intervals):
        states.append(step(states[-1], u[k], u[k + 1], guess["duration"] / intervals))
    limits = np.concatenate([np.full(5 * len(knots), np.inf), np.full(len(knots), p["maxAcceleration"])])
    arguments = {
        "x0": ca.vertcat(*states, u, guess["duration"]),
        "p": guess["start"],
        "lbx": np.append(-limits, problem["shortest"]),
        "ubx": np.append(limits, problem["longest"]),
        "lbg": 0,
        "ubg": 0,
    }
    began = time.perf_counter()
    result = solver(**arguments)
    milliseconds = 1000 * (time.perf_counter() - began)
    # JSON has no infinity.
    cost = float(result["f"]) if solver.stats()["success"] else 1e300
    return {"cost": cost, "milliseconds": milliseconds}


swing_up = build_solver()
print(json.dumps([solve(swing_up, guess) for guess in problem["guesses"]]))
