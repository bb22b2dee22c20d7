// The recording that the tag plays, and what is wrong with it.
import { nothing } from "lit-html";
import { translate } from "../messages/index.js";
import { chooser } from "./chooser.js";
import { button, warning } from "./parts.js";

/** @import { Studio } from "../studio.js" */

/**
 * The project's recording file, unless it is loading, awaited or of another rig.
 * @param {Studio} studio
 */
export function playableRecording({ documents, rig, store }) {
  const file = documents.get(store.project.recording);
  if (!file || !rig) return null;
  try {
    return { file, duration: documents.library.readRecording(file, rig).duration };
  } catch {
    return null;
  }
}

/** @type {import("./parts.js").View} */
export const removeRecordingButton = ({ store }) =>
  button("recording.remove", () => store.update({ recording: null, stretch: null }));

/** @type {import("./parts.js").View} */
export function recordingWarning(studio) {
  const { recording } = studio.store.project;
  const remove = removeRecordingButton(studio);
  if (recording?.id === null)
    return warning(translate("recording.awaited"), chooser(studio, "recording.choose"), remove);
  const isMisfit = studio.rig && studio.documents.get(recording) && !playableRecording(studio);
  return isMisfit ? warning(translate("recording.misfit"), remove) : nothing;
}
