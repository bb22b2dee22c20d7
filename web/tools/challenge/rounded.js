/** To as few digits as a person would write. */
export const rounded = (/** @type {number} */ value, digits = 2) =>
  Number(value.toPrecision(digits));
