// A model's limits of speed. No joint of a rig has one, but a motor that is told an acceleration may.
import { brief, quote } from "./notes.js";

/** @import { RigJoint, RigMotor } from "../../engine/rig-file.js" */
/** @import { Notes } from "./notes.js" */

/** In rad/s and m/s. Exporters write more, such as 1000, for a limit that nobody knows. */
const FASTEST = { hinge: 500, slide: 20 };

export class SpeedLimits {
  /** @type {Map<string, number>} */
  #strictest = new Map();

  /**
   * @param {string} joint
   * @param {number} [limit] Models write 0, -1 or a huge number for none.
   */
  add(joint, limit = 0) {
    if (!(limit > 0 && limit <= 1e9)) return;
    this.#strictest.set(joint, Math.min(limit, this.#strictest.get(joint) ?? limit));
  }

  /** @type {(joints: RigJoint[], motors: RigMotor[], notes: Notes) => void} */
  report(joints, motors, notes) {
    for (const { name, type } of joints) {
      const limit = this.#strictest.get(name);
      if (!limit) continue;
      const item = `${quote(name)} (${brief(limit)})`;
      const motor = motors.find(({ joint }) => joint === name);
      if (motor && motor.type !== "voltage" && limit < FASTEST[type]) {
        notes.add(
          "motors",
          "Limits of speed are left out, but a motor's could be its top speed. For a stepper or a " +
            'servo, give the motor the type "acceleration", with this as its maxSpeed',
          item,
        );
      } else notes.add("left-out", "Limits of speed are left out", item);
    }
  }
}
