// What a xacro has defined so far. A macro sees its caller's scope, and a namespace its includer's.

/** @import { Tag } from "../xml.js" */
/** @import { Value } from "./python/values.js" */

/**
 * @typedef {object} Definitions
 * @property {() => Value} properties Most are worked out when they are first used.
 * @property {{ tag: Tag, isWhole: boolean }} blocks Inserted whole, or else only their content.
 * @property {Tag} macros
 */

export class Scope {
  /** @type {{ [Kind in keyof Definitions]: Map<string, Definitions[Kind]> }} */
  own = { properties: new Map(), blocks: new Map(), macros: new Map() };

  /**
   * @param {Scope} [parent]
   * @param {boolean} [isNamespace]
   */
  constructor(parent, isNamespace = false) {
    this.parent = parent;
    this.isNamespace = isNamespace;
  }

  /** Itself first. @type {Scope[]} */
  get chain() {
    const scopes = [];
    for (let scope = /** @type {Scope | undefined} */ (this); scope; scope = scope.parent) {
      scopes.push(scope);
    }
    return scopes;
  }

  /** @type {<Kind extends keyof Definitions>(kind: Kind, name: string) => Definitions[Kind] | undefined} */
  find(kind, name) {
    return this.own[kind].get(name) ?? this.parent?.find(kind, name);
  }

  /** @param {string} name */
  lookUp(name) {
    return this.find("properties", name)?.();
  }

  /** Where a property with this `scope` attribute goes. @param {string} [reach] */
  target(reach) {
    const [, ...outer] = this.chain;
    if (reach === "global") return outer.at(-1) ?? this;
    if (reach !== "parent") return this;
    return outer.find((scope) => this.isNamespace || !scope.isNamespace) ?? this;
  }
}
