// Lets another page of the site pass a photo on to the studio.
import { getFile, putFile, transact } from "./files/database.js";

/**
 * The studio opens the file when it next loads.
 * @param {File} file
 */
export const handOverPhoto = (file) => putFile("hand-over", "photo", file);

export async function takeHandedPhoto() {
  const file = await getFile("hand-over", "photo");
  if (file) await transact("hand-over", (store) => store.clear());
  return file;
}
