// The one way in, for whatever is dropped, pasted or chosen: files are unpacked, sorted and taken
// into a change, which is checked and then goes to the store as one step for Undo.
import { InputError } from "furiko/camera";
import { settleIn } from "../finding.js";
import { describeReplaced, translate } from "../messages/index.js";
import { isCalled } from "../model/changes.js";
import { isUnmarked } from "../model/found.js";
import { replacedParts } from "../model/replaced.js";
import { withRigOf } from "../model/resume.js";
import { CAD, blaming, bytesOf, withPaths } from "./brought.js";
import { sortFiles } from "./sort.js";
import { takeBatch } from "./take.js";

/** @import { Project } from "../model/project.js" */
/** @import { Studio } from "../studio.js" */
/** @import { Brought } from "./brought.js" */
/** @import { Batch } from "./sort.js" */

/**
 * @typedef {object} Intent What the user has said of the files.
 * @property {"photo" | "logo"} [picture] What a lone picture is for.
 * @property {boolean} [isVouchedFor] The photo is the awaited one, whatever it looks like.
 * @property {Record<string, string>} [demo] The attributes of the rig that stood in it on the demo.
 */

/** File names that a message lists. */
const MOST_NAMED = 4;
/** Logs that are not text. */
const WORKBOOK = /\.(xls[xm]?|ods|numbers|mat|np[yz]|tdms|h5|mcap|bag)$/i;

/**
 * @param {Studio} studio
 * @param {File[] | (() => Promise<Brought[]>)} given
 * @param {Intent} [intent]
 * @returns {Promise<boolean>} Whether it worked.
 */
export async function open(studio, given, intent = {}) {
  /** @type {Batch | undefined} */
  let batch;
  const outcome = await studio.attempt(async (project) => {
    const brought = Array.isArray(given) ? withPaths(given) : await given();
    batch = meant(await sortFiles(await unpacked(brought, studio), project), intent);
    const { project: opened, unused } = await takeBatch(
      batch,
      prepared(project, intent, studio),
      studio,
    );
    batch.unused = unused;
    // Work that resumes at a later step is complete as it is.
    return opened.step === "floor" ? settleIn(studio, project, opened) : opened;
  });
  const retry = (/** @type {Intent} */ other) => open(studio, given, { ...intent, ...other });
  if ("error" in outcome) {
    if (Object(outcome.error).code === "other-photo")
      studio.report(outcome.error, { "photo.use-anyway": () => retry({ isVouchedFor: true }) });
    return false;
  }
  if (batch) tell(studio, batch, outcome, retry);
  return true;
}

/** @type {(studio: Studio, text: string) => Promise<boolean>} */
export const openText = (studio, text) => open(studio, [new File([text || " "], "")]);

/** @type {(brought: Brought[], studio: Studio) => Promise<Brought[]>} */
async function unpacked(brought, studio) {
  /** @param {Brought} each */
  async function unpack(each) {
    const { path, file } = each;
    if (!path.includes("/") && WORKBOOK.test(path)) throw new InputError("workbook");
    if (path.includes("/") || CAD.test(path)) return each;
    const start = String.fromCharCode(...(await bytesOf(file.slice(0, 4))));
    if (start !== "PK\x03\x04") return each;
    const { unzip } = await import("./unzip.js").catch(() => {
      throw new InputError("no-scripts");
    });
    return studio.withProgress((signal, show) => unzip(file, signal, show));
  }
  const files = [];
  for (const each of brought) files.push(await blaming(each.file, () => unpack(each)));
  return files.flat();
}

/** @type {(batch: Batch, intent: Intent) => Batch} */
function meant(batch, { picture, isVouchedFor }) {
  const { photo, logo, ...rest } = batch;
  if (!picture || (photo && logo)) return { ...batch, isVouchedFor };
  return { ...rest, [picture]: photo ?? logo, isVouchedFor };
}

/** @type {(project: Project, intent: Intent, studio: Studio) => Project} */
const prepared = (project, { demo }, { engine }) =>
  demo
    ? { ...withRigOf(project, demo, engine.rigs), photo: project.photo?.id ? project.photo : null }
    : project;

/**
 * Says what the files did to earlier work, and which of them did nothing.
 * @param {Studio} studio
 * @param {Batch} batch
 * @param {{ before: Project, after: Project }} change
 * @param {(intent: Intent) => unknown} retry
 */
function tell(studio, { sites, scenes, photo, logo, model, unused }, { before, after }, retry) {
  const replaced = replacedParts(before, after, studio.rigs);
  const [earlier, isScene] = [before.photo, sites.length + scenes.length > 0];
  const isSamePhoto = photo && earlier?.id && !replaced.includes("photo");
  // Without a fingerprint, only the name can tell a wrong photo.
  const isMisnamed =
    photo &&
    earlier?.id === null &&
    !earlier.fingerprint &&
    !earlier.isUnnamed &&
    !isScene &&
    !isCalled(earlier, photo.name);
  // A tag cannot tell its rig file from another, as it can its photo.
  const keepsRig =
    scenes.some(({ kind }) => kind === "tag") && after.rigFile?.id && model.length === 0;
  const isShrunk =
    after.size < 1 && after.size !== before.size && (model.length > 0 || after.step === "floor");
  const names = [...unused.slice(0, MOST_NAMED), ...(unused.length > MOST_NAMED ? ["…"] : [])];

  const sentences = () =>
    [
      replaced.length > 0 && describeReplaced("replaced", replaced),
      replaced.length === 0 && isScene && earlier && translate("opened"),
      isSamePhoto && !isUnmarked(after) && !isScene && translate("photo.same"),
      isMisnamed && translate("photo.other-name", { name: earlier.name }),
      keepsRig && translate("model.kept"),
      logo && earlier && translate("logo.taken"),
      isShrunk && translate("found.shrunk", { percent: Math.round(100 * after.size) }),
      unused.length > 0 && translate("unused", { names: names.join(", ") }),
    ].filter(Boolean);
  if (sentences().length === 0) return;

  /** @type {(picture: Intent["picture"]) => () => void} */
  const instead = (picture) => () => (studio.store.undo(), retry({ picture }));
  const isGuess = earlier?.id && !isScene && !(photo && logo);
  studio.offerUndo(() => sentences().join(" "), {
    ...(isGuess && logo && { "logo.is-photo": instead("photo") }),
    ...(isGuess && photo && !isSamePhoto && { "photo.is-logo": instead("logo") }),
  });
}
