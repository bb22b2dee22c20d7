// The rig, the choice of who drives it, and the scores.
import { html } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { segmentsField } from "../../common/fields.js";
import { SIDES, scores } from "./results.js";
import { translate } from "./words.js";

/** @param {import("./session.js").Session} session */
export function arena(session) {
  const drivers = segmentsField({
    ...session.field("driver"),
    label: translate("driver"),
    options: SIDES.map((value) => ({ value, label: translate(`side.${value}`) })),
    onChange(driver) {
      session.update({ driver });
      session.player?.reset();
    },
  });
  return html`<figure class="arena">
    <figcaption><span>${translate("driver")}</span>${drivers}</figcaption>
    <div class="frame" ${ref(session.rigFrame)} ${ref(session.player?.watch)}>
      ${session.state.scene}
    </div>
    ${scores(session)}
  </figure>`;
}
