// The importer writes its notes in English, in the terms of URDF, SDF and MJCF. The studio sorts them
// into a few kinds, each with a plain sentence in the page's language.

/** The first that matches counts. Those that may make the rig unlike the real one come first. */
const KINDS = {
  "missing-meshes": /^Missing meshes/,
  "not-drawn": /are not drawn|too small to see/,
  units: /\bunits?\b|oversized/,
  "up-axis": /up axis/,
  degrees: /look like degrees/,
  placeholders: /placeholder/i,
  masses: /no mass|no inertia|^Inertias (are|that)|^A moment/,
  motors: /motor|actuator|^An input|effort|rotor/i,
  limits: /move freely|turn freely|^A lower or upper|^Limits whose|limits are equal|end stops/i,
  files: /^Packages|found by name/,
  scenery: /^Floors and walls/,
  drawing: /drawn as|simplified|texture|colour|^Triangles/i,
  "left-out": /left out|linear part|gravity off|not run/,
  reading: /./,
};
export const NOTE_KINDS = Object.keys(KINDS);

/** The user should see these without asking. */
export const LOUD_KINDS = [
  "missing-meshes",
  "not-drawn",
  "units",
  "up-axis",
  "degrees",
  "placeholders",
];

/**
 * @param {readonly string[]} notes
 * @returns {{ kind: string, notes: string[] }[]}
 */
export function sortNotes(notes) {
  // The names after the colon are the model's, and may be any words.
  const kindOf = (/** @type {string} */ note) =>
    Object.entries(KINDS).find(([, pattern]) => pattern.test(note.split(": ")[0]))?.[0];
  return NOTE_KINDS.map((kind) => ({
    kind,
    notes: notes.filter((note) => kindOf(note) === kind),
  })).filter(({ notes }) => notes.length > 0);
}
