// Q and R as boxes, beside the gains and the poles.
import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { keyed } from "lit-html/directives/keyed.js";
import { numberField } from "../../common/fields.js";
import { language } from "../../common/i18n.js";
import { polesPlot } from "../figures/poles.js";
import { table } from "../figures/text.js";
import { significant } from "../words/numbers.js";
import { RANGES, findList, tuningOf } from "./weights.js";
import { translate } from "./words.js";

/** @import { Session } from "./session.js" */

/** @type {(session: Session, list: "Q" | "R", index: number, value: number) => void} */
function setWeight(session, list, index, value) {
  const { setup, code, tuning } = session.state;
  const values = tuning.weights[list].with(index, value);
  const place = findList(code, list, values.length);
  if (place) {
    session.editor.replace(values.join(", "), place.from, place.to);
    session.player?.reset();
  } else {
    const weights = { ...tuning.weights, [list]: values };
    session.update({ tuning: tuningOf(setup.course, code, { ...tuning, weights }) });
  }
}

/** @param {number | undefined} gain */
const gainText = (gain) =>
  gain === undefined ? "–" : significant(Math.abs(gain) < 1e-12 ? 0 : gain, 4);

/** @param {Session} session */
export function tuner(session) {
  const { setup, draft, tuning } = session.state;
  const { roles, rig } = setup.course;
  const { weights, isLinked, regulator } = tuning;
  const motors = rig.inputs.map((_, motor) => motor);

  /** @type {(list: "Q" | "R", index: number, entry: string, unit: string) => unknown} */
  function row(list, index, entry, unit) {
    const box = numberField({
      name: `${list}${index}`,
      label: `${list} ${entry}`,
      hideLabel: true,
      value: weights[list][index],
      range: RANGES[list],
      onChange: (value) => setWeight(session, list, index, value),
    });
    const gains = motors.map((motor) =>
      list === "Q" ? gainText(regulator.k[motor]?.[index]) : "",
    );
    return html`<tr>
      <th scope="row">${list} · ${entry} <span class="note">(${unit})</span></th>
      <td>${box}</td>
      ${gains.map((gain) => html`<td class="figure">${gain}</td>`)}
    </tr>`;
  }

  const gainNames = motors.map((motor) => (motors.length > 1 ? `K[${motor}]` : "K"));
  const headings = [translate("tuner.of"), translate("tuner.weight"), ...gainNames];
  const rows = [
    ...roles.map(({ name, unit }, i) => row("Q", i, name, unit)),
    ...rig.inputs.map(({ name, unit }, i) => row("R", i, name, unit)),
  ];
  return html`<figure class="tuner">
      <figcaption>${translate("weights")}</figcaption>
      ${keyed(draft.key, table(translate("weights"), headings, rows))}
      <p class="note">${translate(isLinked ? "linked" : "unlinked")}</p>
    </figure>
    ${guard([regulator, language()], () => polesPlot(regulator))}`;
}
