// Step 4: previews, the tag, and the zip.
import { byId, setText } from "../../common/make.js";
import { copyText } from "../../common/clipboard.js";
import { download } from "../../common/download.js";
import { offerSceneExport } from "../../export/offer.js";
import { buildZip } from "../files/site-zip.js";
import { translate } from "../messages/index.js";
import { sceneAttributes } from "../model/attributes.js";
import { WIDEST_BANNER, bannerAspectFor, sizeIntoBanner } from "../model/framing.js";
import { SITE_NAME } from "../model/names.js";
import { formatNumber } from "../model/format.js";
import { BANNER_MIN_HEIGHT, usualAlt, writeIframe, writeSheet, writeTag } from "../model/tag.js";
import { dressScene, newScene } from "../stage/scene.js";
import { bindChoice, bindLive } from "../../common/form.js";

/** @import { Solution } from "../model/solve.js" */
/** @import { Studio } from "../studio.js" */

/** CSS pixels. */
const PHONE_WIDTH = 360;

/** @param {Studio} studio */
export function mountPublishPanel(studio) {
  const { store, pictures } = studio;
  const bannerAspect = (/** @type {Solution} */ { photo }) =>
    bannerAspectFor(photo, studio.rigBounds);
  let format = "tag";
  /** The text last copied, and whether the browser allowed it. */
  let copy = { text: "", worked: false };

  bindChoice(store, "shape", store.access("shape"));
  bindLive(store, "caption", store.access("caption"));
  bindLive(store, "alt", store.access("alt"));
  bindLive(store, "folder", {
    get: () => store.project.folder,
    set: (folder, gesture) => store.update({ folder, addresses: {} }, gesture),
  });
  bindChoice(store, "format", {
    get: () => format,
    set: (value) => {
      format = value;
      store.refresh();
    },
  });
  byId("fit-banner").addEventListener("click", () => studio.resizeRig(sizeIntoBanner));
  byId("copy").addEventListener("click", async () => {
    const text = byId("code").textContent;
    copy = { text, worked: await copyText(text) };
    if (!copy.worked) getSelection()?.selectAllChildren(byId("code"));
    store.refresh();
  });
  byId("export").addEventListener("click", () =>
    offerSceneExport(/** @type {import("furiko").FurikoScene} */ (byId("wide-preview").firstChild)),
  );
  byId("download").addEventListener("click", () =>
    studio.attempt(async (project) => {
      const { solution } = store;
      if (solution)
        download(
          await buildZip(project, solution, bannerAspect(solution), pictures),
          `${SITE_NAME}.zip`,
        );
      return project;
    }),
  );

  store.subscribe(() => {
    const { project, solution } = store;
    if (!solution || project.step !== "publish") {
      for (const id of ["wide-preview", "phone-preview"]) byId(id).replaceChildren();
      return;
    }
    const aspect = bannerAspect(solution);
    const code = (format === "tag" ? writeTag : writeIframe)(project, solution, aspect);
    setText(byId("code"), code);
    byId("sheet-hint").hidden = format !== "tag" || !writeSheet(project, aspect);
    byId("alt").setAttribute("placeholder", usualAlt(project));
    setText(
      byId("copied"),
      copy.text === code ? translate(copy.worked ? "publish.copied" : "publish.not-copied") : "",
    );
    const isBanner = project.shape === "banner";
    const note = translate("publish.tall-banner", { aspect: formatNumber(aspect, 1) });
    setText(byId("banner-text"), note);
    byId("banner-note").hidden = !isBanner || aspect === WIDEST_BANNER;

    const whole = solution.photo.width / solution.photo.height;
    showPreview(studio, solution, "wide-preview", isBanner ? aspect : whole);
    showPreview(
      studio,
      solution,
      "phone-preview",
      isBanner ? Math.min(aspect, PHONE_WIDTH / BANNER_MIN_HEIGHT) : whole,
    );
  });
}

/**
 * The real element, as visitors will get it, in a box of the shape that the tag gives it.
 * @param {Studio} studio
 * @param {Solution} solution
 * @param {string} id
 * @param {number} aspect
 */
function showPreview({ store: { project }, pictures, rig }, solution, id, aspect) {
  const box = byId(id);
  box.closest("figure")?.style.setProperty("--aspect", String(aspect));
  const scene = /** @type {import("furiko").FurikoScene | null} */ (box.firstChild) ?? newScene();
  const attributes = sceneAttributes(project, solution, pictures.urlsOf(project));
  dressScene(scene, attributes, project.styles, rig);
  if (!scene.isConnected) box.append(scene);
}
