// The one description that every rig has, whether its mechanics are a rig file or a closed form.

import { describeFaults } from "./faults.js";

/** @import { Entry } from "../../rigs/types.js" */
/** @import { Native, Roles, Tables } from "./native.js" */
/** @import { Rig } from "./types.js" */

/**
 * @typedef {object} Mechanics A rig, and how to make runs of it.
 * @property {Rig} rig
 * @property {Native} native
 * @property {(values: Record<string, number>) => object} mechanismOf For the C++, from a value for
 *   every parameter.
 * @property {CheckOwnOptions} [checkOwnOptions]
 */

/**
 * @callback CheckOwnOptions Refuses what only this rig knows to be wrong, and reads its `area`.
 * @param {{ state: number[], encoderCounts?: number, area?: unknown }} options
 * @param {Record<string, number>} parameters
 * @returns {{ area?: number[] }}
 */

/**
 * @typedef {object} Dynamics What a script with the equations of some rigs gives once it has started.
 * @property {Native} native
 * @property {(source: any, entry?: Entry) => Mechanics} mechanicsOf From a name in the catalogue, or
 *   a rig file.
 */

/** @type {(tables: Pick<Tables, "parameters">) => Record<string, number>} */
export const defaultsOf = ({ parameters }) =>
  Object.fromEntries(Object.entries(parameters).map(([name, entry]) => [name, entry.default]));

/**
 * @param {string} name
 * @param {Tables} tables
 * @param {Roles} roles
 * @param {Pick<Entry, "motorLimit" | "uncertainties">} [entry] What a closed form says of itself.
 * @returns {Rig}
 */
export function describe(name, { motorJoints, ...tables }, roles, entry) {
  const { positions, inputs } = tables;
  const { links, steerable, placed, limits, controllers, timeWeight, roams, takesFaults } = roles;
  /** @type {Omit<Rig, "faults" | "uncertainties">} */
  const rig = {
    name,
    ...tables,
    joints: positions.map(({ name, unit }) => ({
      name,
      type: unit === "m" ? "slide" : "hinge",
      range: null,
    })),
    motors: motorJoints.map((joint, motor) => ({
      joint,
      type: inputs[motor].unit.endsWith("/s²") ? "acceleration" : "force",
      limit: limits[motor],
      limitParameter: entry?.motorLimit ?? `${joint}.limit`,
    })),
    links: links.map((joint) => positions[joint].name),
    steerable: positions[steerable]?.name ?? null,
    placed: positions[placed]?.name ?? null,
    controllers,
    ...(timeWeight > 0 && { timeWeight }),
    ...(roams && { roams }),
    file: null,
  };
  if (!takesFaults) return { ...rig, faults: {}, uncertainties: [] };
  const uncertainties = entry?.uncertainties ?? positions.map(({ name }) => name);
  return { ...rig, faults: describeFaults(rig), uncertainties };
}

/**
 * For a module whose rigs have equations of their own.
 * @param {Native} native
 * @param {CheckOwnOptions} [checkOwnOptions]
 * @returns {Dynamics}
 */
export const closedFormsIn = (native, checkOwnOptions) => ({
  native,
  mechanicsOf(name, entry) {
    const mechanismOf = (/** @type {Record<string, number>} */ parameters) => ({
      name,
      parameters,
    });
    const tables = native.tablesOf(name);
    const roles = native.rolesOf(mechanismOf(defaultsOf(tables)));
    const rig = describe(name, tables, roles, entry);
    return { rig, native, mechanismOf, checkOwnOptions };
  },
});
