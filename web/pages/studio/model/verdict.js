// How far the marks and the lens can be trusted, in words.
import { fovFromEquivalent, showsFloor } from "furiko/camera";
import { translate } from "../messages/index.js";
import { formatNumber } from "./format.js";
import { isAsFound, isUnmarked } from "./found.js";
import { lensOptions } from "./solve.js";

/** @import { Project } from "./project.js" */
/** @import { Solution } from "./solve.js" */

/** Degrees. EXIF is seldom further off by its rounding alone. */
const MISLEADING_EXIF = 3;

/**
 * For the floor step. The kind is "" while marking is under way.
 * @param {Project} project
 * @param {Solution} solution
 * @returns {{ kind: string, text: string, isAsking?: boolean }} It asks for marks where none were found.
 */
export function describeFit(project, { calibration, suspect, camera, photo }) {
  const { method, edges, unmovedCorners, lastView, imported, found } = project;
  const isFisheye = photo.exif?.verticalFov === null && photo.exif.code === "fisheye";
  const bent = isFisheye ? "fisheye" : imported?.bent;
  if (bent)
    return { kind: "warning", text: `${translate(`reason.${bent}`)} ${translate("fit.bent")}` };
  if (method === "imported") {
    if (camera.position[2] < 0) return { kind: "good", text: translate("fit.from-below") };
    return showsFloor(camera)
      ? { kind: "good", text: translate("fit.imported") }
      : { kind: "warning", text: translate("fit.imported-no-floor") };
  }
  if (method === "rectangle" && unmovedCorners.length > 0) {
    return { kind: "", text: translate("fit.corners-left", { count: unmovedCorners.length }) };
  }
  const codes = calibration?.warnings.map(({ code }) => code) ?? [];
  if (found && found.outcome !== "sure" && isUnmarked(project)) {
    return { kind: "", text: translate(`found.${found.outcome}`), isAsking: true };
  }
  if (isAsFound(project) && !codes.includes("poor-fit") && calibration?.camera)
    return describeFound(project);
  const isUnderWay = method === "edges" && edges.length < 4;
  if (!calibration || isUnderWay || codes.includes("too-few-edges")) {
    return { kind: "", text: translate(`fit.start.${method}`) };
  }
  if (codes.length === 0) return { kind: "good", text: translate("fit.good") };
  const advice = codes.map((code) =>
    translate(code === "poor-fit" ? `fit.${code}.${method}` : `fit.${code}`),
  );
  if (suspect !== null) advice.push(translate("fit.suspect"));
  if (!calibration.camera && lastView) advice.push(translate("fit.kept"));
  return { kind: "warning", text: advice.join(" ") };
}

/** @param {Project} project One whose marks are as they were found. */
function describeFound(project) {
  if (project.found?.outcome !== "sure")
    return { kind: "warning", text: translate("found.guessed") };
  const lens = lensOptions(project).verticalFov ? "" : ` ${translate("found.lens-open")}`;
  const crop = project.found.principalPoint ? ` ${translate("found.cropped")}` : "";
  return { kind: "good", text: translate("found.sure") + lens + crop };
}

/**
 * For the later steps: why the camera may be wrong, or "" if nothing says so.
 * @param {Project} project
 * @param {Solution} solution
 */
export function describeDoubt(project, solution) {
  const { kind, text } = describeFit(project, solution);
  if (kind === "warning") return `${translate("doubt.marks")} ${text}`;
  if (kind === "") {
    const hasBegun = solution.calibration || project.lastView || project.imported;
    return translate(hasBegun ? "doubt.unfinished" : "doubt.unmarked");
  }
  return solution.isScaleSound ? "" : describeScaleFault(solution);
}

/** @param {Solution} solution One whose scale is not sound. */
export const describeScaleFault = ({ isUnderTable, cameraHeight }) =>
  translate(isUnderTable ? "scale.under-table" : "scale.unsound", {
    height: formatNumber(cameraHeight, 2),
  });

/**
 * Where the field of view came from, or why the photo cannot tell.
 * @param {Project} project
 * @param {Solution} solution
 */
export function describeLens(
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
