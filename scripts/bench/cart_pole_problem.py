"""A cart-pole's swing-up on Pinocchio's dynamics, and one way to judge any solver's plan for it.

A state is the cart's place, each rod's angle against the body before it, and then their rates.
"""

import numpy as np
import pinocchio as pin

STEP = 0.004  # s, of the judge's rollout
HOLD = 2  # s for which the LQR then balances
UPRIGHT = 0.1  # rad


class CartPoleProblem:
    def __init__(self, given):
        file = given["file"]
        self.model = pin.Model()
        for parent, body in enumerate(file["bodies"]):
            kind = pin.JointModelPX() if parent == 0 else pin.JointModelRevoluteUnaligned(*body["joint"]["axis"])
            joint = self.model.addJoint(parent, kind, pin.SE3(np.eye(3), np.array(body["position"], float)), body["name"])
            inertia = pin.Inertia(body["mass"], np.array(body["centre"], float), np.diag(body["inertia"][:3]))
            self.model.appendBodyToJoint(joint, inertia, pin.SE3.Identity())
        self.data = self.model.createData()
        self.n = self.model.nv
        self.rail = file["bodies"][0]["joint"]["range"][1]
        self.limit = file["motors"][0]["limit"]
        self.time_weight = given["timeWeight"]
        self.Q, self.P = np.array(given["Q"]), np.array(given["P"])
        self.push = np.eye(self.n)[0]
        self.goal = np.pi * np.eye(2 * self.n)[1]

    def error(self, x):
        e = x - self.goal
        e[1 : self.n] = (e[1 : self.n] + np.pi) % (2 * np.pi) - np.pi
        return e

    def slope(self, x, u):
        q, v = x[: self.n], x[self.n :]
        return np.concatenate([v, pin.aba(self.model, self.data, q, v, u * self.push)])

    def step(self, x, u):
        k1 = self.slope(x, u)
        k2 = self.slope(x + STEP / 2 * k1, u)
        k3 = self.slope(x + STEP / 2 * k2, u)
        return x + STEP / 6 * (k1 + 2 * k2 + 2 * k3 + self.slope(x + STEP * k3, u))

    def riccati_step(self, x, u, to_go):
        n, identity = self.n, np.eye(2 * self.n)
        by_q, by_v, by_force = pin.computeABADerivatives(self.model, self.data, x[:n], x[n:], u * self.push)
        A = np.vstack([identity[n:], np.hstack([by_q, by_v])])
        integral = STEP * (identity + STEP / 2 * A)
        a, b = identity + integral @ A, integral[:, n:] @ by_force[0]
        gain = b @ to_go @ a / (STEP + b @ to_go @ b)
        closed = a - np.outer(b, gain)
        return gain, STEP * (self.Q + np.outer(gain, gain)) + closed.T @ to_go @ closed

    def score(self, duration, states, input_at):
        """Follows a plan by time-varying LQR, and then balances.

        Gives the effort and the price of the time until the rods stay upright, or None if they do
        not, or if the cart leaves its rail. Between knots, the reference is a cubic.
        """
        if not np.isfinite(states).all() or np.abs(self.error(states[-1])[1 : self.n]).max() > 1:
            return None
        steps, interval = round(duration / STEP), duration / (len(states) - 1)
        inputs = [input_at((i + 0.5) * STEP) for i in range(steps)]
        slopes = [self.slope(x, input_at(k * interval)) for k, x in enumerate(states)]
        references = []
        for i in range(steps):
            k, s = int(i * STEP / interval), i * STEP / interval % 1
            bend = interval * s * (1 - s) * ((1 - s) * slopes[k] - s * slopes[k + 1])
            references.append(states[k] + s * s * (3 - 2 * s) * (states[k + 1] - states[k]) + bend)
        to_go, gains = self.P, []
        for x, u in zip(references[::-1], inputs[::-1]):
            gain, to_go = self.riccati_step(x, u, to_go)
            gains.insert(0, gain)
        balance, _ = self.riccati_step(self.goal, 0, self.P)

        x, spent, cost = np.zeros(2 * self.n), 0, None
        for i in range(steps + round(HOLD / STEP)):
            wanted = inputs[i] - gains[i] @ (x - references[i]) if i < steps else -balance @ self.error(x)
            u = np.clip(wanted, -self.limit, self.limit)
            x, spent = self.step(x, u), spent + STEP * (self.time_weight + u * u)
            if not abs(x[0]) < self.rail:
                return None
            is_upright = np.abs(np.cumsum(self.error(x)[1 : self.n])).max() < UPRIGHT
            cost = (cost or spent) if is_upright else None
        return cost if np.abs(x[self.n + 1 :]).max() < 0.5 else None
