import { fileButton } from "../../common/fields.js";
import { translate } from "../messages/index.js";
import { open } from "../opening/open.js";

/**
 * A button that chooses files, and opens them as if they had been dropped.
 * @param {import("../studio.js").Studio} studio
 * @param {string} key Of its words.
 * @param {"photo" | "logo" | "files" | "folder"} [wanted]
 * @param {string} [look] Its class.
 */
export function chooser(studio, key, wanted = "files", look) {
  const picture = wanted === "photo" || wanted === "logo" ? wanted : undefined;
  return fileButton({
    label: translate(key),
    look,
    accept: picture && "image/*,.heic,.heif",
    multiple: wanted === "files",
    folder: wanted === "folder",
    onFiles: (files) => open(studio, files, { picture }),
  });
}
