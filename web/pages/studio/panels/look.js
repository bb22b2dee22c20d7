// The rig's light, colours and logo.
import { html, nothing } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { segmentsField, sliderField, textField } from "../../common/fields.js";
import { translate } from "../messages/index.js";
import { wrapDegrees } from "../model/placement.js";
import { chooser } from "./chooser.js";
import { button, degrees, fold, hint, optionsFor, percent } from "./parts.js";

/** @import { Store } from "../model/store.js" */
/** @import { View } from "./parts.js" */

/** By look, the element's own colours, which the pickers show until the user picks another. */
const RODS = { rod1: "#d9482b", rod2: "#1f78c8", accent: "#e08a00" };
const COLOURS = {
  solid: { ...RODS, body: "#d3d6da" },
  lines: { ...RODS, line: "#000000", fill: "#ffffff" },
};
const USUAL_SHADOW = 0.55;

/** @param {string} name */
const propertyOf = (name) => `--furiko-${name}`;

/** @type {(store: Store, name: string, value: string) => Record<string, string>} */
const stylesWith = ({ project }, name, value) => ({ ...project.styles, [propertyOf(name)]: value });

/** @type {View} */
export function lightFold({ store }) {
  const { lightDirection, styles } = store.project;
  const shadow = Number(styles[propertyOf("shadow")]);
  const body = html`
    ${hint("light.hint")} ${suggestion(store)}
    ${sliderField({
      ...store.field("lightDirection"),
      value: wrapDegrees(lightDirection),
      label: translate("light.direction"),
      min: -180,
      max: 180,
      format: degrees,
    })}
    ${sliderField({
      ...store.field("lightElevation"),
      label: translate("light.elevation"),
      min: 10,
      max: 90,
      format: degrees,
    })}
    ${sliderField({
      name: "shadow",
      label: translate("light.shadow"),
      value: 100 * (shadow >= 0 ? shadow : USUAL_SHADOW),
      format: percent,
      onChange: (value, gesture) =>
        store.update({ styles: stylesWith(store, "shadow", String(value / 100)) }, gesture),
    })}
  `;
  return fold(store, { name: "light" }, body);
}

/** @param {Store} store */
function suggestion(store) {
  const light = store.project.found?.light;
  if (!light) return nothing;
  const { shadow, ...lighting } = light;
  const { lightDirection: direction, lightElevation: elevation } = lighting;
  const use = () =>
    store.update({ ...lighting, styles: stylesWith(store, "shadow", String(shadow)) });
  return [
    hint("found.light", { direction, elevation, shadow: Math.round(100 * shadow) }),
    button("found.use-light", use),
  ];
}

/** @type {View} */
export function lookFold(studio) {
  const { store } = studio;
  const { look, styles, logo } = store.project;
  const pickers = Object.entries(COLOURS[look]).map(([name, usual]) =>
    textField({
      type: "color",
      name,
      label: translate(`colour.${name}`),
      // A picker shows nothing but six hex digits; a pasted tag's other colours still apply.
      value: /^#[\da-f]{6}$/i.exec(styles[propertyOf(name)])?.[0].toLowerCase() ?? usual,
      onChange: (value, gesture) =>
        store.update({ styles: stylesWith(store, name, value) }, gesture),
    }),
  );
  function resetColours() {
    const colours = Object.keys({ ...COLOURS.solid, ...COLOURS.lines }).map(propertyOf);
    const others = Object.entries(styles).filter(([name]) => !colours.includes(name));
    store.update({ styles: Object.fromEntries(others) });
  }
  const body = html`
    ${segmentsField({
      ...store.field("look"),
      label: translate("look.kind"),
      options: optionsFor("look", ["solid", "lines"]),
    })}
    <div class="colours">${pickers}</div>
    <div class="row takes-logo">
      ${button("colour.reset", resetColours)} ${chooser(studio, "logo.choose", "logo")}
      ${when(logo, () => button("logo.remove", () => store.update({ logo: null })))}
    </div>
    ${when(logo?.id === null, () => hint("logo.awaited"))}
  `;
  return fold(store, { name: "look" }, body);
}
