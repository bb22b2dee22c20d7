// Carries a visitor's gesture from one twin rotary rig to another whose arm points elsewhere.

/** @import { Gesture } from "furiko" */

/**
 * A poke is the same on both. A hand's place is turned with the arm, so that it pulls alike.
 * @param {Gesture} gesture
 * @param {number} turn The other rig's arm angle less this one's, when the hand took hold.
 * @returns {Gesture}
 */
export function mirrored(gesture, turn) {
  if (gesture.type === "steer") return { type: "steer", angle: (gesture.angle ?? 0) + turn };
  if (gesture.type !== "pull") return gesture;
  const [x, y, z] = Array.from(gesture.target);
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  return { ...gesture, target: [x * cos - y * sin, x * sin + y * cos, z] };
}
