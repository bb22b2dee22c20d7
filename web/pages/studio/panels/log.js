// The step that a log adds: the logs, the first guess, and which column is which.
import { html, nothing } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { refusals, selectField } from "../../common/fields.js";
import { shortened } from "../../common/text.js";
import { redraw } from "../../common/view.js";
import { runFit } from "../fitting.js";
import { describeError, translate } from "../messages/index.js";
import { withColumn, withoutLog } from "../model/logs.js";
import { chooser } from "./chooser.js";
import { firstGuessFolds } from "./machine.js";
import { hasHalfStatedMotor } from "./motors.js";
import { button, hint, warning } from "./parts.js";
import { rigMenu } from "./rig.js";

/** @import { Rig } from "furiko/engine" */
/** @import { Role } from "../model/logs.js" */
/** @import { Match } from "../model/ui.js" */
/** @import { Studio } from "../studio.js" */
/** @import { View } from "./parts.js" */

/** In a column's menu. Any other choice is a header's place. */
const [UNCHOSEN, MOTOR_OFF] = ["", "off"];

/** @type {View} */
export function logPanel(studio) {
  const { store, rig } = studio;
  const { match, progress } = store.ui;
  // The menus stay while a new choice is checked, or the keyboard would lose its place.
  const shown = match?.error ? undefined : (match?.outcome ?? match?.earlier);
  return html`<h2>${translate("log.heading")}</h2>
    <fieldset class="stack" ?disabled=${progress !== null}>
      ${logList(studio)}
      <div class="stack ruled">
        <h3>${translate("log.guess")}</h3>
        ${rigMenu(studio)}
        <div class="row small">${chooser(studio, "model.choose")}</div>
        ${firstGuessFolds(studio)}
      </div>
      <h3 class="ruled">${translate("log.columns")}</h3>
      ${when(match?.error, () => warning(describeError(match?.error)))}
      ${shown && rig ? columnFields(studio, rig, shown) : when(!match?.error, () => hint("reading"))}
    </fieldset>
    ${fitButton(studio)}`;
}

/** @type {View} */
function logList(studio) {
  const { store } = studio;
  /** @type {(log: import("../model/logs.js").Log, index: number) => unknown} */
  const item = ({ id, name }, index) =>
    html`<li>
      <span translate="no">${shortened(name)}</span>
      <span class="hint">${id ? nothing : translate("log.missing")}</span>
      <button
        type="button"
        class="quiet"
        aria-label=${translate("log.remove", { name })}
        @click=${() => store.update(withoutLog(store.project, index))}
      >
        ×
      </button>
    </li>`;
  return html`<ul class="logs small">
      ${store.project.logs.map(item)}
    </ul>
    <div class="row small">${chooser(studio, "log.add")}</div>`;
}

/** @type {(studio: Studio, rig: Rig, match: Match) => unknown} */
function columnFields({ store }, { joints, motors }, { headers, columns, questions }) {
  /** @type {(role: Role, header: string | null | undefined) => unknown} */
  function menu({ role, joint }, header) {
    const options = [
      { value: UNCHOSEN, label: translate("log.choose"), disabled: true },
      ...headers.map((name, i) => ({ value: String(i), label: shortened(name) })),
      ...(role === "input" ? [{ value: MOTOR_OFF, label: translate("log.motor-off") }] : []),
    ];
    const isOpen = questions.some((asked) => asked.role === role && asked.joint === joint);
    return selectField({
      name: `column-${role}-${joint}`,
      label: translate(`log.column.${role}`, { name: shortened(joint ?? "") }),
      value: isOpen
        ? UNCHOSEN
        : header
          ? String(headers.indexOf(header))
          : role === "input"
            ? MOTOR_OFF
            : UNCHOSEN,
      options,
      onChange: (value) =>
        store.update(withColumn(store.project, { role, joint }, headers[Number(value)] ?? null)),
    });
  }
  const isShort =
    headers.length <= joints.length + Object.values(columns.inputs ?? {}).filter(Boolean).length;
  return html`<div class="fields">
      ${menu({ role: "time", joint: null }, columns.time)}
      ${joints.map(({ name }) => menu({ role: "joint", joint: name }, columns.joints?.[name]))}
      ${motors.map(({ joint }) => menu({ role: "input", joint }, columns.inputs?.[joint]))}
    </div>
    ${questions.length > 0 ? warning(translate(isShort ? "log.too-few" : "log.unclear")) : hint("log.columns-hint")}`;
}

/** @type {View} */
function fitButton(studio) {
  const { project, ui } = studio.store;
  const match = ui.match?.outcome;
  const isHalf = hasHalfStatedMotor(studio);
  async function fit() {
    if (!match || !(await runFit(studio, match.columns))) return;
    await redraw();
    // On a phone the result lies below this panel.
    /** @type {HTMLElement | null} */ (document.querySelector(".fit-result h2"))?.focus();
  }
  return html`${when(isHalf, () => warning(translate("motor.half")))}
  ${button("log.fit", fit, {
    look: project.fit?.id ? undefined : "primary",
    disabled:
      !match || match.questions.length > 0 || isHalf || refusals().length > 0 || ui.pending > 0,
  })}`;
}
