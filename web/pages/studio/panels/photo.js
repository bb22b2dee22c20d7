// Step 1: the photo, and what is known of its lens.
import { InputError, fovFromEquivalent } from "furiko/camera";
import { byId, setText } from "../../common/make.js";
import { fileUrl } from "../../common/site.js";
import { inputById, showFor } from "../dom.js";
import { turnPhoto } from "../files/photo.js";
import { settleIn } from "../finding.js";
import { translate } from "../messages/index.js";
import { withTurnedPhoto } from "../model/changes.js";
import { UNFOUND, isAsFound } from "../model/found.js";
import { NEW_PROJECT } from "../model/project.js";
import { formatNumber } from "../model/format.js";
import { openBatch, openFiles, openText } from "../opening.js";
import { bindChoice, bindFiles, bindNumber } from "../../common/form.js";

/** @import { Project } from "../model/project.js" */
/** @import { Solution } from "../model/solve.js" */
/** @import { Studio } from "../studio.js" */

const SAMPLE = "assets/lab.webp";
/** Degrees. EXIF is seldom further off by its rounding alone. */
const MISLEADING_EXIF = 3;

/** @param {Studio} studio */
export function mountPhotoPanel(studio) {
  const { store, pictures } = studio;
  bindFiles(["choose", "choose-another", "choose-awaited"], "file", (files) =>
    openFiles(studio, files, "photo"),
  );
  bindFiles(["choose-fspy"], "any-file", (files) => openFiles(studio, files));
  byId("sample").addEventListener("click", () =>
    openBatch(studio, async () => {
      const response = await fetch(fileUrl(SAMPLE)).catch(() => null);
      if (!response?.ok) throw new InputError("no-scripts");
      return { photo: new File([await response.blob()], "lab.webp") };
    }),
  );
  byId("turn-photo").addEventListener("click", () =>
    studio.attempt(async (project) => {
      const blob = pictures.get(project.photo?.id)?.blob;
      if (!project.photo || !blob) return project;
      const { blob: turned, ...facts } = await turnPhoto(blob);
      const photo = { ...project.photo, ...facts, id: await pictures.add(turned) };
      // Edges found on a sideways picture have the wrong directions.
      const kept = isAsFound(project) ? { ...project, ...UNFOUND } : project;
      return settleIn(studio, project, withTurnedPhoto(kept, photo));
    }),
  );
  byId("start-over").addEventListener("click", () => {
    store.update(NEW_PROJECT);
    studio.dismiss();
    studio.offerUndo("photo.cleared");
  });
  byId("resume").addEventListener("click", async () => {
    if (await openText(studio, inputById("pasted-tag").value)) inputById("pasted-tag").value = "";
  });

  bindChoice(store, "lens-by", store.access("lensBy"));
  bindNumber(store, "equivalent", store.access("equivalentFocalLength"), {
    unit: "mm",
    min: 9,
    max: 600,
  });
  bindNumber(store, "focal-length", store.access("focalLength"), {
    unit: "mm",
    min: 1,
    max: 600,
  });
  bindNumber(store, "sensor-height", store.access("sensorHeight"), {
    unit: "mm",
    min: 1,
    max: 100,
  });
  bindNumber(store, "fov", store.access("fov"), { unit: "°", min: 2, max: 140 });

  store.subscribe(() => {
    const { project, solution } = store;
    if (!solution) return;
    const { name, width, height, id } = solution.photo;
    showFor(byId("lens"), "lens", project.lensBy);
    byId("lens").hidden = project.method === "imported";
    byId("turn-photo").toggleAttribute("disabled", id === null);
    setText(byId("photo-facts"), translate("photo.facts", { name, width, height }));
    for (const note of document.querySelectorAll(".lens-note"))
      setText(note, describeLens(project, solution));
  });
}

/**
 * Where the field of view came from, or why the photo cannot tell.
 * @param {Project} project
 * @param {Solution} solution
 */
function describeLens(
  { method, imported, lensBy, found },
  { camera, calibration, photo: { exif } },
) {
  const fov = formatNumber(camera.verticalFov, 1);
  const usesImported = method === "imported" || !calibration;
  if (usesImported && imported?.camera.verticalFov)
    return translate(`lens.${imported.source}`, { fov });
  if (lensBy !== "auto") return translate("lens.typed", { fov });
  const isFound = Boolean(found?.equivalentFocalLength);
  if (exif?.verticalFov) {
    const stated = fovFromEquivalent(exif.equivalentFocalLength, camera);
    if (isFound && Math.abs(stated - camera.verticalFov) > MISLEADING_EXIF) {
      return translate("lens.found-far", { fov, stated: formatNumber(stated, 1) });
    }
    const key = calibration?.fovSource === "refined" ? "lens.refined" : "lens.exif";
    return translate(isFound ? "lens.found-near" : key, {
      fov,
      source: translate(`lens.${exif.source}`, {
        model: exif.model ? `${exif.model}, ` : "",
        focalLength: formatNumber(exif.equivalentFocalLength, 0),
      }),
    });
  }
  const reason = translate(`reason.${exif?.verticalFov === null ? exif.code : "no-exif"}`);
  if (isFound) return translate("lens.found", { fov, reason });
  return translate(calibration?.fovSource === "measured" ? "lens.measured" : "lens.assumed", {
    fov,
    reason,
  });
}
