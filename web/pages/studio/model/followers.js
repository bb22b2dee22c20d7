// What must change with a typed length or mass among a rig's parameters, if its parts keep their shapes.
import { tidy } from "./motors.js";

/** Each gives nothing for a rig without its parameters. @typedef {(parameters: Record<string, number>, name: string, ratio: number) => Record<string, number>} Rule */

/** @type {Rule} */
function ofLink(parameters, name, ratio) {
  const [, kind, link] = /^(length|mass)(\d)$/.exec(name) ?? [];
  const inertia = parameters[`inertia${link}`] * ratio ** (kind === "mass" ? 1 : 2);
  return inertia > 0 ? { [`inertia${link}`]: inertia } : {};
}

/**
 * The body is stretched along one axis at a time, so its inertias stay those of a real body. Its
 * depth follows the wheels, which are discs of one thickness.
 * @type {Rule}
 */
function ofBodyOnWheels(parameters, name, ratio) {
  const { pitchInertia: pitch, rollInertia: roll, yawInertia: yaw } = parameters;
  if (!pitch) return {};
  const factor = (/** @type {string} */ length) =>
    name === "bodyMass" ? ratio : name === length ? ratio ** 2 : 1;
  const deep = (factor("wheelRadius") * (pitch + yaw - roll)) / 2;
  const wide = (factor("track") * (roll + yaw - pitch)) / 2;
  const tall = (factor("centreHeight") * (pitch + roll - yaw)) / 2;
  return {
    pitchInertia: deep + tall,
    rollInertia: wide + tall,
    yawInertia: deep + wide,
    ...(name === "wheelRadius" && {
      wheelMass: parameters.wheelMass * ratio ** 2,
      wheelInertia: parameters.wheelInertia * ratio ** 4,
    }),
  };
}

/**
 * @param {Record<string, number>} parameters All of the rig's, before the change.
 * @param {string} name
 * @param {number} value
 */
export function followersOf(parameters, name, value) {
  const followers = [ofLink, ofBodyOnWheels].flatMap((rule) =>
    Object.entries(rule(parameters, name, value / parameters[name])),
  );
  return Object.fromEntries(followers.map(([other, exact]) => [other, tidy(exact)]));
}
