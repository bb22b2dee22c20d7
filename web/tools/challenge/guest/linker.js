// A file's imports and exports, as a module or as CommonJS, and which of them is the controller.
import { UNAVAILABLE } from "./names.js";

const { Error, Function, Object } = globalThis;

/** It sees a `const` or `let` of the code's top level, which `globalThis` does not hold. */
const declaredControl = Function('return typeof control === "undefined" ? undefined : control');

/** @param {unknown} value */
const isFunction = (value) => typeof value === "function";

export class Linker {
  /** @type {{ exports: any }} */
  module = { exports: {} };
  /** @type {Record<string, any>} What `export` gives. */
  exports = {};
  #modules;

  /** @param {Record<string, unknown>} modules Those of Node's that exist here. */
  constructor(modules) {
    this.#modules = modules;
  }

  /** @type {(source: string) => any} */
  require(source) {
    const name = `${source}`.replace(/^node:/, "");
    if (Object.hasOwn(this.#modules, name)) return this.#modules[name];
    throw Object.assign(new Error(`the module "${source}"`), { name: UNAVAILABLE });
  }

  /**
   * Editors add imports and `require`s by themselves, so one fails only where it is used.
   * @param {string} name
   * @param {string} source
   * @param {string} [member] Without it, the whole module.
   */
  import(name, source, member) {
    const get = () => (member ? this.require(source)[member] : this.require(source));
    Object.defineProperty(globalThis, name, { get, configurable: true });
  }

  /** @type {(name: string, get: () => unknown) => void} */
  export(name, get) {
    Object.defineProperty(this.exports, name, { get, enumerable: true, configurable: true });
  }

  /**
   * The first of: what is exported as `control`, what is declared so, the default export or its
   * `control`, and the only function that is exported.
   * @returns {((measurement: number[], time: number) => unknown) | undefined} It looks the name up
   *   at each call, since a controller may replace itself.
   */
  findControl() {
    const [named, common] = [this.exports, this.module.exports ?? {}];
    const functions = [named, common].flatMap((owner) =>
      Object.keys(owner).flatMap((key) => (isFunction(owner[key]) ? [[owner, key]] : [])),
    );
    const places = [
      [named, "control"],
      [common, "control"],
      [Object.defineProperty({}, "control", { get: () => declaredControl() }), "control"],
      [named.default, "control"],
      [common.default, "control"],
      [named, "default"],
      [common, "default"],
      [this.module, "exports"],
      ...(functions.length === 1 ? functions : []),
    ];
    const [owner, key] = places.find(([owner, key]) => isFunction(owner?.[key])) ?? [];
    return owner && ((measurement, time) => owner[key](measurement, time));
  }
}
