// Before rig files had motors driven by volts, the studio stored a DC motor as its stall torque, and
// added its back-EMF to the joint's viscous friction. Such work runs as it is, and is converted when
// it is next edited.
import { rigMotorOf, tidy } from "./motors.js";

/** @import { Rig } from "furiko/engine" */
/** @import { Motor, RigMotor } from "./motors.js" */

/** Where a closed form got the back-EMF. @type {Record<string, string>} */
const FRICTIONS = { pendubot: "friction1", acrobot: "friction2" };

/**
 * The rig's motors with any such one as a DC motor again, and the frictions that go with that.
 * @param {Rig} rig
 * @param {RigMotor[]} actual
 * @param {Motor[] | undefined} typed
 * @param {(parameter: string) => number} valueOf
 */
export function withEarlyMotors(rig, actual, typed = [], valueOf) {
  /** @type {Record<string, number>} */
  const frictions = {};
  const motors = actual.map((motor) => {
    const stated = typed.find(({ joint }) => joint === motor.joint);
    const dc = stated && motor.type === "force" ? rigMotorOf(stated, rig.joints) : null;
    const name = [`${motor.joint}.damping`, FRICTIONS[rig.name]].find((n) => n in rig.parameters);
    if (dc?.type !== "voltage" || !name) return motor;
    const { limit: volts, torqueConstant = 1, resistance = 1, gear = 1 } = dc;
    const perAmpere = torqueConstant * gear;
    if (Math.abs((perAmpere * volts) / resistance / motor.limit - 1) > 1e-5) return motor;
    frictions[name] = Math.max(0, tidy(valueOf(name) - tidy(perAmpere ** 2 / resistance)));
    return dc;
  });
  return { motors, frictions };
}
