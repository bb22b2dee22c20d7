/**
 * Holds a page's state, which is replaced and never changed in place.
 * @template {object} State
 */
export class Store {
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {State} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {() => void} listener Called after each change. */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    this.state = { ...this.state, ...changes };
    for (const listener of this.#listeners) listener();
  }

  /**
   * One value, to spread into a field's options.
   * @template {keyof State & string} Name
   * @param {Name} name
   */
  field(name) {
    const onChange = (/** @type {State[Name]} */ value) =>
      this.update({ ...this.state, [name]: value });
    return { name, value: this.state[name], onChange };
  }
}
