"""Solves the planner's problem with CasADi and IPOPT, by direct multiple shooting.

Reads the problem, the guesses and Furiko's answers as JSON, and prints the scores of both solvers.
Building and compiling the solver is not timed; the C compiler writes into the working folder.
"""

import json
import sys
import time

import casadi as ca
import numpy as np
from twin_problem import TwinProblem

given = json.load(sys.stdin)
problem = TwinProblem(given)
intervals = problem.intervals


def build_solver():
    states, u = ca.MX.sym("x", 5, intervals + 1), ca.MX.sym("u", 1, intervals + 1)
    duration, start = ca.MX.sym("T"), ca.MX.sym("start", 5)
    h = duration / intervals
    gaps = states[:, 1:] - problem.step.map(intervals)(states[:, :-1], u[:-1], u[1:], h)
    program = {
        "x": ca.veccat(states, u, duration),
        "p": start,
        "f": ca.sum2(problem.running_cost(u[:-1], u[1:], h)) + problem.end_cost(states[:, -1]),
        "g": ca.veccat(states[:, 0] - start, gaps),
    }
    # A loose tolerance, since the planner does not polish either. But the gaps must close, or the
    # inputs alone would not give the path.
    ipopt = {"print_level": 0, "sb": "yes", "tol": 1e-3, "constr_viol_tol": 1e-7, "max_iter": 1000}
    compiled = {"jit": True, "compiler": "shell", "jit_options": {"flags": ["-O2"]}}
    return ca.nlpsol("swing_up", "ipopt", program, {"print_time": False, "ipopt": ipopt, **compiled})


def solve(solver, start, guess):
    knots = np.linspace(0, 1, intervals + 1)
    u = np.interp(knots, np.linspace(0, 1, len(guess["inputs"])), guess["inputs"])
    limit = problem.parameters["maxAcceleration"]
    limits = np.concatenate([np.full(5 * len(knots), np.inf), np.full(len(knots), limit)])
    arguments = {
        "x0": ca.vertcat(*problem.path(start, u, guess["duration"] / intervals), u, guess["duration"]),
        "p": start,
        "lbx": np.append(-limits, given["shortest"]),
        "ubx": np.append(limits, given["longest"]),
        "lbg": 0,
        "ubg": 0,
    }
    began = time.perf_counter()
    result = solver(**arguments)
    milliseconds = 1000 * (time.perf_counter() - began)
    *inputs, duration = result["x"].full().ravel()[5 * len(knots) :]
    return {"duration": duration, "inputs": inputs, "milliseconds": milliseconds}


def scored(start, answer):
    # JSON turns a number that is not finite into null.
    numbers = np.array([answer["duration"], *answer["inputs"]], dtype=float)
    is_finite = np.isfinite(numbers).all()
    return {
        "milliseconds": answer["milliseconds"],
        "cost": problem.score(start, answer, is_tracked=True) if is_finite else None,
        "openLoopCost": problem.score(start, answer, is_tracked=False) if is_finite else None,
    }


swing_up = build_solver()
trials = given["trials"]
ours = [scored(it["start"], it["answer"]) for it in trials]
theirs = [scored(it["start"], solve(swing_up, it["start"], it["guess"])) for it in trials]
print(json.dumps({"ours": ours, "theirs": theirs}))
