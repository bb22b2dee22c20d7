"""The twin rig's swing-up as CasADi functions, and one way to score any solver's answer to it.

A state is both angles, both rates, then the arm's rate. An answer is a duration, and inputs at
evenly spaced knots with straight lines between them.
"""

import casadi as ca
import numpy as np

FINE_STEPS = 16  # In an interval


class TwinProblem:
    def __init__(self, description):
        self.parameters = description["parameters"]
        self.time_weight = description["timeWeight"]
        self.intervals = description["intervals"]
        self.penalty = np.array(description["penalty"])
        x, u, v, h = ca.SX.sym("x", 5), ca.SX.sym("u"), ca.SX.sym("v"), ca.SX.sym("h")
        coarse, fine = self.rk4(x, u, v, h), x
        for i in range(FINE_STEPS):
            ends = (u + (v - u) * (i + j) / FINE_STEPS for j in (0, 1))
            fine = self.rk4(fine, *ends, h / FINE_STEPS)
        slopes = [ca.jacobian(coarse, x), ca.jacobian(coarse, u) + ca.jacobian(coarse, v)]
        error = ca.vertcat(ca.atan2(-ca.sin(x[:2]), -ca.cos(x[:2])), x[2:])
        self.step = ca.Function("step", [x, u, v, h], [coarse])
        self.fine_step = ca.Function("fine_step", [x, u, v, h], [fine])
        self.slopes = ca.Function("slopes", [x, u, v, h], slopes)
        self.end_cost = ca.Function("end_cost", [x], [ca.bilin(ca.DM(self.penalty), error, error)])

    def slope(self, x, u):
        p = self.parameters
        share = 2 / np.pi * ca.atan(ca.fmax(0, ca.fabs(x[4]) - p["maxSpeed"]))
        arm = (1 - share) * u - 10 * share * x[4]
        rods = [
            ca.sin(x[i]) * ca.cos(x[i]) * x[4] ** 2
            - 1.5 / p[f"length{i + 1}"] * (p["armRadius"] * arm * ca.cos(x[i]) + p["gravity"] * ca.sin(x[i]))
            - p[f"damping{i + 1}"] * x[2 + i]
            for i in range(2)
        ]
        return ca.vertcat(x[2], x[3], *rods, arm)

    def rk4(self, x, u, v, h):
        k1 = self.slope(x, u)
        k2 = self.slope(x + h / 2 * k1, (u + v) / 2)
        k3 = self.slope(x + h / 2 * k2, (u + v) / 2)
        k4 = self.slope(x + h * k3, v)
        return x + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)

    def running_cost(self, u, v, h):
        return h * (self.time_weight + (u**2 + u * v + v**2) / 3)

    def path(self, start, inputs, h):
        """The states at the knots, by one RK4 step an interval, as both solvers take them."""
        states = [ca.DM(start)]
        for u, v in zip(inputs, inputs[1:]):
            states.append(self.step(states[-1], u, v, h))
        return states

    def gains(self, states, inputs, h):
        """Time-varying LQR about a path, for a correction that is held over an interval."""
        to_go, gains = self.penalty, []
        for k in reversed(range(self.intervals)):
            a, b = (it.full() for it in self.slopes(states[k], inputs[k], inputs[k + 1], h))
            gains.append(b.T @ to_go @ a / (h + b.T @ to_go @ b))
            closed = a - b @ gains[-1]
            to_go = closed.T @ to_go @ closed + h * gains[-1].T @ gains[-1]
        return gains[::-1]

    def score(self, start, answer, is_tracked):
        """The cost in finer steps, or None where its end alone costs more than a second does.

        Open loop, an unstable swing-up magnifies the gap between coarse steps and fine ones.
        Tracked, feedback holds it to the answer's own path, and its effort is paid for.
        """
        inputs, h = answer["inputs"], answer["duration"] / self.intervals
        states = self.path(start, inputs, h)
        gains = self.gains(states, inputs, h) if is_tracked else np.zeros((self.intervals, 1, 5))
        limit = self.parameters["maxAcceleration"]
        x, cost = states[0], 0
        for k, gain in enumerate(gains):
            correction = -(gain @ (x - states[k]).full()).item()
            u, v = np.clip(np.add(inputs[k : k + 2], correction), -limit, limit)
            x, cost = self.fine_step(x, u, v, h), cost + self.running_cost(u, v, h)
        end = float(self.end_cost(x))
        return cost + end if end <= self.time_weight else None
