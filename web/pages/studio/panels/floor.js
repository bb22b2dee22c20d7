// Step 2: marks that give the camera's pose.
import { html, nothing, svg } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { segmentsField, selectField } from "../../common/fields.js";
import { findAgain } from "../finding.js";
import { translate } from "../messages/index.js";
import { isAsFound } from "../model/found.js";
import { describeFit, describeLens } from "../model/verdict.js";
import {
  AXES,
  MAX_EDGES,
  addEdge,
  countOf,
  lackingAxis,
  nextAxis,
  removeEdge,
} from "../stage/edges.js";
import { handles } from "../stage/handles.js";
import { button, fold, optionsFor } from "./parts.js";
import { scaleSection } from "./scale.js";

/** @import { Store } from "../model/store.js" */

const UP_AXES = /** @type {const} */ (["+z", "-z", "+y", "-y", "+x", "-x"]);
/** In the sketch of a room. */
const SKETCHED = {
  rectangle: svg`<path class="corners" d="M20 55 42 46 70 55 47 63Z" />
    <path class="corners dots" d="M20 55h0M42 46h0M70 55h0M47 63h0" />`,
  z: svg`<path class="axis-z" d="M9 14V46M86 13V50" />`,
  x: svg`<path class="axis-x" d="M8 5.3 36 11.2M8 51.8 36 41.5" />`,
  y: svg`<path class="axis-y" d="M46 10.9 88 3.1M46 42 88 56" />`,
};

/** @type {import("./parts.js").PhotoView} */
export function floorPanel(studio, solution) {
  const { store } = studio;
  const { project } = store;
  const { method, imported, found } = project;
  const { kind, text, isAsking } = describeFit(project, solution);
  const methods = [
    ...optionsFor("method", ["rectangle", "edges"]),
    ...(imported
      ? [
          {
            value: /** @type {const} */ ("imported"),
            label: translate(`method.${imported.source}`),
          },
        ]
      : []),
  ];
  const finder = found?.outcome === "unsure" ? "found.guess" : "found.find";
  const verdict = html`<p class="fit notice ${isAsking ? "warning" : kind}" role="status">
    ${text}
  </p>`;
  const ways = [
    segmentsField({ ...store.field("method"), label: translate("method"), options: methods }),
    prompt(store),
  ];
  const tools = html`${when(
    solution.photo.id && !isAsFound(project),
    () => html`<div class="row small">${button(finder, () => findAgain(studio))}</div>`,
  )}
  ${when(method === "edges", () => edgeTools(store))} ${upAxisField(store)}`;
  const scale = scaleSection(studio, solution);
  // Where the floor was found, only the scale is left to give.
  const marks = { name: "found.change", startsOpen: !isAsFound(project) };
  return html`
    <h2>${translate("floor.heading")}</h2>
    ${found?.outcome === "sure" ? [verdict, scale, fold(store, marks, [ways, tools])] : [ways, verdict, tools, scale]}
    <p class="hint">${describeLens(project, solution)}</p>
  `;
}

/** @param {Store} store */
function prompt(store) {
  const { project } = store;
  if (project.method === "imported") return nothing;
  const axis = nextAxis(store);
  const ofEdges = isAsFound(project)
    ? "found.prompt"
    : `edges.${lackingAxis(store) ? axis : "enough"}`;
  const isEdges = project.method === "edges";
  return html`<div class="prompt">
    <svg class="sketch" viewBox="0 0 96 64" aria-hidden="true">
      <path class="walls" d="M2 4 40 12 94 2M40 12V40M2 54 40 40 94 58" />
      ${SKETCHED[isEdges ? axis : "rectangle"]}
    </svg>
    <p aria-live="polite">
      ${translate(isEdges ? ofEdges : "rectangle.prompt")}
      ${when(isEdges, () => html`<span class="for-fingers">${translate("hold-first")}</span>`)}
    </p>
  </div>`;
}

/** @param {Store} store */
function edgeTools(store) {
  const { edges, found } = store.project;
  // Edges that the user rejects no longer vouch for the lens.
  const clear = () =>
    store.update({ edges: [], found: found && { ...found, equivalentFocalLength: null } });
  return html`
    ${segmentsField({
      name: "axis",
      label: translate("axis"),
      value: nextAxis(store),
      options: AXES.map((value) => ({
        value,
        label: `${translate(`axis.${value}`)} (${countOf(store, value)})`,
      })),
      onChange: (axis) => store.show({ axis }),
    })}
    <div class="row small">
      ${button("edges.add", () => handles.focus(addEdge(store)), { disabled: edges.length >= MAX_EDGES })}
      ${button("edges.remove", () => removeEdge(store), { disabled: edges.length === 0 })}
      ${button("found.clear", clear, { disabled: edges.length === 0 })}
    </div>
  `;
}

/** @param {Store} store */
function upAxisField(store) {
  const { method, imported } = store.project;
  if (method !== "imported" || imported?.source !== "fspy") return nothing;
  return selectField({
    name: "upAxis",
    label: translate("fspy.up"),
    value: imported.upAxis,
    options: UP_AXES.map((value) => ({ value, label: value.replace("-", "−") })),
    onChange: (upAxis) => store.update({ imported: { ...imported, upAxis }, foot: null }),
  });
}
