// The project and its undo history go to localStorage at each change, at once, so that a reload
// loses nothing. All tabs show the one project, so that none overwrites what it has not seen.
import { InputError } from "furiko/camera";
import { storedIdsOf, withStoredFiles } from "../model/attachments.js";
import { describeReplaced } from "../messages/index.js";
import { parseDraft, parsePast } from "../model/draft.js";
import { isNear } from "../model/likeness.js";
import { NEW_PROJECT } from "../model/project.js";
import { losesMarks, replacedParts } from "../model/replaced.js";

/** @import { Project } from "../model/project.js" */
/** @import { Studio } from "../studio.js" */
/** @import { Pictures } from "./pictures.js" */

const DRAFT_KEY = "furiko.studio";
const PAST_KEY = "furiko.studio.past";

/** @param {Project[]} projects */
const pictureIds = (projects) => [...new Set(projects.flatMap(storedIdsOf))];

/**
 * @param {Pictures} pictures
 * @returns {Promise<{ project: Project, past: Project[], json?: string | null, problem?: InputError }>}
 */
export async function restoreDraft(pictures) {
  let json;
  try {
    json = localStorage.getItem(DRAFT_KEY);
    if (json === null) return { project: NEW_PROJECT, past: [], json };
    const stored = [parseDraft(json), ...parsePast(localStorage.getItem(PAST_KEY))];
    await pictures.restore(pictureIds(stored));
    // Browsers may clear one store and keep the other.
    const [project, ...past] = stored.map((each) =>
      withStoredFiles(each, (id) => pictures.get(id)),
    );
    return { project, past, json };
  } catch (error) {
    const problem = error instanceof InputError ? error : new InputError("not-saved");
    return { project: NEW_PROJECT, past: [], json, problem };
  }
}

/**
 * @param {Studio} studio
 * @param {Awaited<ReturnType<typeof restoreDraft>>} restored
 */
export function startAutosave(studio, { json, problem }) {
  const { store, pictures } = studio;
  let saved = { project: store.project, past: store.past, ids: "" };
  let storing = Promise.resolve();
  let isFollowing = false;
  let hasFailed = false;
  const fail = () => {
    if (hasFailed) return;
    hasFailed = true;
    studio.report(new InputError("not-saved"));
  };

  function save() {
    const { project, past } = store;
    // Start over leaves nothing of the earlier work in the browser.
    const since = past.findLastIndex(({ photo }) => !photo) + 1;
    const kept = project.photo ? past.slice(since) : [];
    localStorage.setItem(DRAFT_KEY, (json = JSON.stringify(project)));
    if (past !== saved.past) localStorage.setItem(PAST_KEY, JSON.stringify(kept));
    const ids = pictureIds([project, ...kept]);
    if (`[${ids}]` !== saved.ids) storing = storing.then(() => pictures.keepOnly(ids)).catch(fail);
    saved = { project, past, ids: `[${ids}]` };
  }

  store.subscribe(() => {
    // A newer release's draft is not ours to overwrite.
    if (isFollowing || store.project === saved.project || problem?.code === "draft-newer") return;
    try {
      save();
    } catch {
      fail();
    }
  });

  async function follow() {
    const theirs = await restoreDraft(pictures);
    if (theirs.json === json || !theirs.json) return;
    // The other tab has written again meanwhile, and that has its own event.
    if (theirs.json !== localStorage.getItem(DRAFT_KEY)) return;
    ({ json, problem } = theirs);
    if (problem) return studio.report(problem);
    const before = store.project;
    // Each tab has its own step.
    if (isNear(before, { ...theirs.project, step: before.step }, () => 0)) return;
    const isLoss = losesMarks(before, theirs.project);
    const { step } = before.photo && !isLoss ? before : theirs.project;
    isFollowing = true;
    store.update({ ...theirs.project, step }, isLoss ? undefined : follow);
    isFollowing = false;
    saved = { project: store.project, past: [], ids: "" };
    const parts = isLoss ? replacedParts(before, store.project, studio.rigs) : [];
    if (parts.length > 0) studio.offerUndo(() => describeReplaced("replaced.by-tab", parts));
  }
  addEventListener("storage", ({ key }) => key === DRAFT_KEY && follow());
  // A page that Back brings out of the browser's cache has heard no events.
  addEventListener("pageshow", ({ persisted }) => persisted && follow());
  if (problem) studio.report(problem);
}
