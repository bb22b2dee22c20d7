// The lengths, masses and rail of a catalogue rig.
import { byId } from "../../common/make.js";
import { translate } from "../messages/index.js";
import { withSize, withoutDesign } from "../model/design.js";
import { OWN_RIG } from "../model/rigs.js";
import { SIZE_RANGES, sizesOf } from "../model/sizes.js";
import { numberField, rebuilding } from "./fields.js";

/** The parameters of built-in rigs that a lab can measure, in pairs. */
const PARAMETERS = [
  ...["length1", "mass1", "length2", "mass2", "armRadius", "maxAcceleration"],
  ...["centreHeight", "bodyMass", "wheelRadius", "track"],
];

/** @param {string} name */
function labelOf(name) {
  const [, kind, number] = /^(length|mass)(\d)$/.exec(name) ?? [];
  const [, rod, rodKind] = /^rod(\d)\.(.+)/.exec(name) ?? [];
  return translate(kind || rod ? `size.rod.${kind ?? rodKind}` : `size.${name}`, {
    number: number ?? rod,
  });
}

/** @param {import("../studio.js").Studio} studio */
export function mountSizes(studio) {
  const { store } = studio;
  /** @returns {Record<string, number>} */
  function values() {
    const { rig, rigFacts } = studio;
    if (!rig || store.project.rig === OWN_RIG) return {};
    if (rig.file) {
      // A pasted tag may override a mass.
      const sizes = { ...sizesOf(rig.file), ...store.project.designs[store.project.rig]?.sizes };
      return Object.fromEntries(
        Object.entries(sizes).map(([name, size]) => [name, rigFacts.parameters[name] ?? size]),
      );
    }
    const names = PARAMETERS.filter((name) => name in rig.parameters);
    return Object.fromEntries(names.map((name) => [name, rigFacts.parameters[name]]));
  }
  const keyOf = () => JSON.stringify([store.project.rig, Object.keys(values())]);
  rebuilding(store, byId("size-fields"), keyOf, (model) =>
    Object.keys(values()).map((name) => {
      const access = {
        get: () => values()[name],
        set: (/** @type {number} */ value) =>
          studio.attempt((project) => withSize(project, name, value, studio)),
      };
      const range = SIZE_RANGES[name.split(".")[1]] ?? studio.rig?.parameters[name];
      return numberField(model, name.replace(".", "-"), () => labelOf(name), access, range);
    }),
  );
  byId("reset-sizes").addEventListener("click", () =>
    studio.attempt(async (project) => withoutDesign(project)),
  );
  store.subscribe(() => {
    const { rig, designs, parameters } = store.project;
    byId("sizes").hidden = Object.keys(values()).length === 0;
    byId("reset-sizes").hidden = !designs[rig] && Object.keys(parameters[rig] ?? {}).length === 0;
  });
}
