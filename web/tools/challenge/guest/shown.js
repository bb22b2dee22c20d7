// Any value as a short text. The work is bounded, whatever the value's size or cycles.
const { Array, ArrayBuffer, Error, JSON, Map, Object, Promise, Set, String } = globalThis;

/** Characters, after which nothing more is read. */
const LINE_LENGTH = 300;
const DEEPEST = 4;

/** @type {<T>(items: Iterable<T>, room: number, show: (item: T, room: number) => string) => string} */
function listed(items, room, show) {
  let text = "";
  for (const item of items) {
    if (text.length >= room) return `${text}, …`;
    text += (text && ", ") + show(item, room - text.length);
  }
  return text;
}

/**
 * @param {any} value
 * @param {number} [room] Characters.
 * @returns {string}
 */
export function shown(value, room = LINE_LENGTH, depth = 0) {
  if (typeof value === "function") return "a function";
  if (typeof value === "string") return JSON.stringify(value.slice(0, LINE_LENGTH));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || !value) return String(value);
  if (value instanceof Promise) return "a promise";
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (depth === DEEPEST) return "…";

  /** @type {(item: unknown, room: number) => string} */
  const inner = (item, room) => shown(item, room, depth + 1);
  const isList = Array.isArray(value) || value instanceof Set || value instanceof Map;
  if (isList || (ArrayBuffer.isView(value) && "length" in value)) {
    return `[${listed(/** @type {any} */ (value), room, inner)}]`;
  }
  // A getter is not run, since it may change what the controller does.
  const fields = listed(Object.keys(value), room, (key, room) => {
    const field = Object.getOwnPropertyDescriptor(value, key);
    return `${key}: ${field?.get ? "a getter" : inner(field?.value, room)}`;
  });
  return fields ? `{ ${fields} }` : "{}";
}
