/**
 * @template T
 * @param {T} value
 * @returns {T}
 */
export function deepFrozen(value) {
  // Typed arrays cannot be frozen.
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  Object.values(value).forEach(deepFrozen);
  return Object.freeze(value);
}
