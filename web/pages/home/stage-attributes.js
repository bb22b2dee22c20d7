// What the stage shows, as its attributes. The two lines for a homepage repeat them.

/** @import { State } from "./state.js" */

/** The camera and the light that rendered the room, and its clear floor. */
export const ROOM = {
  file: "assets/lab.webp",
  width: 1920,
  height: 1080,
  fov: "40",
  position: [0.9, -2.7, 1.25],
  target: [0, 0, 0.72],
  light: "-165 50",
  floor: "-0.8 -0.3 0.8 -0.3 0.8 0.8 -0.8 0.8",
};

/** @param {number} scale A rig looks that much larger to a camera that is that much nearer. */
export function roomView(scale) {
  const scaled = (/** @type {number[]} */ point) =>
    point.map((value) => Number((value / scale).toFixed(4))).join(" ");
  return {
    fov: ROOM.fov,
    "camera-position": scaled(ROOM.position),
    "camera-target": scaled(ROOM.target),
    light: ROOM.light,
  };
}

/** @type {(state: State, usual: State["chosen"]) => Record<string, string | undefined>} */
export function stageAttributes({ chosen, shown, showsPlan, view }, usual) {
  const parameters = Object.entries(chosen.inRoom ?? {}).map((pair) => pair.join(": "));
  return {
    rig: chosen === usual ? undefined : chosen.name,
    parameters: parameters.join(", ") || undefined,
    area: chosen.roams ? ROOM.floor : undefined,
    ...(view ?? roomView(shown.scale ?? 1)),
    overlay: showsPlan && chosen.hasMotor ? "" : undefined,
  };
}
