// The importer writes its notes in English, in the terms of URDF, SDF and MJCF, and ends each with
// its kind. The studio gives each kind a plain sentence in the page's language.

/** The user should see these without asking: they may make the rig unlike the real one. */
export const LOUD_KINDS = [
  "missing-meshes",
  "not-drawn",
  "units",
  "up-axis",
  "degrees",
  "placeholders",
];

/** In the order in which they are shown. */
export const NOTE_KINDS = [
  ...LOUD_KINDS,
  ...["masses", "motors", "limits", "files", "scenery", "drawing", "left-out", "reading"],
];

/** A note that a person wrote has no kind. @param {string} note */
export function readNote(note) {
  const [, text = note, kind] = /^(.*) \[([a-z-]+)\]$/s.exec(note) ?? [];
  return { text, kind };
}

/**
 * @param {readonly string[]} notes
 * @returns {{ kind: string, notes: string[] }[]}
 */
export function sortNotes(notes) {
  const read = notes.map((note) => {
    const { text, kind } = readNote(note);
    if (kind === "no-motor") return { text, kind: "motors" };
    return NOTE_KINDS.includes(kind) ? { text, kind } : { text: note, kind: "reading" };
  });
  return NOTE_KINDS.map((kind) => ({
    kind,
    notes: read.filter((note) => note.kind === kind).map(({ text }) => text),
  })).filter(({ notes }) => notes.length > 0);
}

/**
 * The effort that a URDF gives a joint without making it a motor.
 * @type {(notes: readonly string[], joint: string) => number | undefined}
 */
export function effortIn(notes, joint) {
  const note = notes.find((one) => one.startsWith("URDF asks every joint for an effort"));
  return parseFloat(note?.split(` ${JSON.stringify(joint)} (`)[1] ?? "") || undefined;
}
