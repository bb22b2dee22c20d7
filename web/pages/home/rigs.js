// The gallery: a picture of each rig, to choose from.
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { createRef, ref } from "lit-html/directives/ref.js";
import { language } from "../common/i18n.js";
import { fileUrl } from "../common/site.js";
import { translate } from "./messages.js";
import { EXHIBITS, page } from "./state.js";

/** @type {import("lit-html/directives/ref.js").Ref<HTMLElement>} */
const strip = createRef();

/** A phone shows only some of the pictures. */
export function scrollToChosen() {
  const label = strip.value?.querySelector(":checked")?.parentElement;
  if (label) strip.value?.scrollTo({ left: Math.min(strip.value.scrollLeft, label.offsetLeft) });
}

/** @param {import("./state.js").Exhibit} exhibit */
const picture = (exhibit) =>
  html`<label>
    <input
      type="radio"
      name="rig"
      autocomplete="off"
      value=${exhibit.name}
      .checked=${live(exhibit === page.state.chosen)}
      @change=${() => page.update({ chosen: exhibit, isByHand: false })}
    />
    <img src=${fileUrl(`assets/rig-${exhibit.name}.webp`)} width="264" height="144" alt="" />
    <span>${exhibit.title[language()]}</span>
  </label>`;

export const rigChoice = () =>
  html`<fieldset id="rigs" aria-label=${translate("rig")} ${ref(strip)}>
    ${EXHIBITS.map(picture)}
  </fieldset>`;
