// The real element, as visitors will get it, in boxes of the shapes that the tag gives it.
import { html } from "lit-html";
import { offerSceneExport } from "../../export/offer.js";
import { translate } from "../messages/index.js";
import { sceneAttributes } from "../model/attributes.js";
import { bannerAspectFor } from "../model/framing.js";
import { BANNER_MIN_HEIGHT } from "../model/tag.js";
import { scene } from "./scene.js";

/** CSS pixels. */
const PHONE_WIDTH = 360;

/** @type {import("furiko").FurikoScene} */
let wideScene;

export const exportPreview = () => offerSceneExport(wideScene);

/** @type {import("../panels/parts.js").PhotoView} */
export function previews(studio, solution) {
  const { project } = studio.store;
  const { photo } = solution;
  const attributes = sceneAttributes(project, solution, studio.pictures.urlsOf(project));
  const isBanner = project.shape === "banner";
  const wide = isBanner ? bannerAspectFor(photo, studio.rigBounds) : photo.width / photo.height;
  const narrow = isBanner ? Math.min(wide, PHONE_WIDTH / BANNER_MIN_HEIGHT) : wide;
  /** @type {(device: string, aspect: number, content: unknown) => unknown} */
  const figure = (device, aspect, content) =>
    html`<figure class=${device} .style=${`--aspect: ${aspect}`}>
      <div class="device"><div>${content}</div></div>
      <figcaption>${translate(`publish.${device}`)}</figcaption>
    </figure>`;
  return html`<div class="previews">
    ${figure(
      "wide",
      wide,
      scene(studio, attributes, (shown) => (wideScene = shown)),
    )}
    ${figure("phone", narrow, scene(studio, attributes))}
  </div>`;
}
