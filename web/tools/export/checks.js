import { parseNumber } from "furiko/engine";

/**
 * Throws an error that names the value, unless it is in range.
 * @type {(name: string, value: number, range: Parameters<typeof parseNumber>[1]) => number}
 */
export const checkNumber = (name, value, range) => parseNumber(String(value), { ...range, name });
