// The project goes to localStorage at each change, at once, so that a reload loses nothing.
import { InputError } from "../../../camera/checks.js";
import { parseDraft } from "../model/draft.js";
import { NEW_PROJECT } from "../model/project.js";
import { pictureIds } from "./pictures.js";

/** @import { Project } from "../model/project.js" */
/** @import { Store } from "../model/store.js" */
/** @import { Pictures } from "./pictures.js" */

const KEY = "furiko.studio";

/**
 * @param {Pictures} pictures
 * @returns {Promise<{ project: Project, problem?: InputError }>}
 */
export async function restoreDraft(pictures) {
  try {
    const json = localStorage.getItem(KEY);
    const project = json === null ? NEW_PROJECT : parseDraft(json);
    await pictures.restore(pictureIds(project));
    /** Browsers may clear one store and keep the other. @type {<P extends Project["logo"]>(picture: P) => P} */
    const checked = (picture) =>
      picture && !pictures.get(picture.id) ? { ...picture, id: null } : picture;
    return { project: { ...project, photo: checked(project.photo), logo: checked(project.logo) } };
  } catch (error) {
    const problem = error instanceof InputError ? error : new InputError("not-saved");
    return { project: NEW_PROJECT, problem };
  }
}

/**
 * @param {Store} store
 * @param {Pictures} pictures
 * @param {(problem: InputError) => void} report Called once, if the browser refuses.
 */
export function startAutosave(store, pictures, report) {
  let saved = store.project;
  /** @type {string | null} */
  let storedIds = pictureIds(saved).join();
  let storing = Promise.resolve();
  let hasFailed = false;
  const fail = () => {
    if (!hasFailed) report(new InputError("not-saved"));
    hasFailed = true;
  };
  // Another tab's draft has replaced ours, and maybe our pictures.
  addEventListener("storage", ({ key }) => {
    if (key === KEY) storedIds = null;
  });

  store.subscribe(() => {
    if (store.project === saved) return;
    saved = store.project;
    try {
      localStorage.setItem(KEY, JSON.stringify(saved));
    } catch {
      return fail();
    }
    const ids = pictureIds(saved);
    if (ids.join() === storedIds) return;
    storedIds = ids.join();
    storing = storing.then(() => pictures.keepOnly(ids)).catch(fail);
  });
}
