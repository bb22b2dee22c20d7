/** An error in what a user supplied. `code` and `details` let a page word it in any language. */
export class InputError extends Error {
  /**
   * @param {string} code
   * @param {string} [message]
   * @param {Record<string, string | number>} [details]
   */
  constructor(code, message = code, details = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function checkPositive(name, value) {
  if (!(Number.isFinite(value) && Number(value) > 0)) {
    throw new RangeError(`${name} must be a positive number, not ${String(value)}.`);
  }
}

/**
 * @param {string} name
 * @param {{ x: number, y: number }} pixel
 */
export function checkPixel(name, pixel) {
  if (!Number.isFinite(pixel?.x) || !Number.isFinite(pixel?.y)) {
    throw new TypeError(`${name} must be { x, y } in pixels, not ${JSON.stringify(pixel)}.`);
  }
}

/** @param {ArrayBufferView | ArrayBuffer} bytes */
export function toBytes(bytes) {
  if (ArrayBuffer.isView(bytes)) {
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  throw new TypeError("bytes must be a Uint8Array or an ArrayBuffer with the file's contents.");
}
