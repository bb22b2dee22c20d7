"""`furiko control` swings up a cart-pole that is simulated here. It has never driven hardware.

Usage: python3 cart_pole.py [COMMAND...]    The command is `npx furiko` unless given.
"""

import json
import random
import shutil
import subprocess
import sys
from math import cos, degrees, remainder, sin, tau

STEP = 0.005  # s between measurements, on average


def slope(state, force):
    """The catalogue's cart-pole, but with a cart that is 0.1 kg heavier than the controller knows."""
    _, angle, speed, rate = state
    mass, moment, inertia = 0.67 + 0.23, 0.23 * 0.32, 0.0314
    push = force - 0.5 * speed + moment * sin(angle) * rate**2
    torque = -9.81 * moment * sin(angle) - 0.002 * rate
    coupling = moment * cos(angle)
    det = mass * inertia - coupling**2
    return [speed, rate, (inertia * push - coupling * torque) / det, (mass * torque - coupling * push) / det]


def stepped(state, force, step):
    """The midpoint rule."""
    middle = [x + step / 2 * dx for x, dx in zip(state, slope(state, force))]
    return [x + step * dx for x, dx in zip(state, slope(middle, force))]


furiko = sys.argv[1:] or [shutil.which("npx"), "furiko"]
command = [*furiko, "control", "--rig", "cart-pole", "--time-step", str(STEP)]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as controller:

    def ask(request):
        print(json.dumps(request), file=controller.stdin, flush=True)
        reply = json.loads(controller.stdout.readline() or '{"error": "furiko control has ended."}')
        if "error" in reply:
            sys.exit(reply["error"])
        return reply

    ask({})  # Answered once it is ready.
    state = [0, 0, 0, 0]  # The cart's position, the rod's angle from hanging, and their rates
    time, clock = 0, random.Random(1)
    while time < 6:
        reply = ask({"time": time, "measurement": state})
        if "warnings" in reply:  # With a real motor, switch it off here.
            sys.exit(" ".join(reply["warnings"]))
        step = STEP * clock.uniform(0.8, 1.2)  # No real loop keeps perfect time.
        state, time = stepped(state, reply["inputs"][0], step), time + step

tilt = degrees(remainder(state[1] - tau / 2, tau))
print(f"{reply['mode']}: {tilt:.2f} degrees from upright, the cart at {state[0]:.3f} m")
