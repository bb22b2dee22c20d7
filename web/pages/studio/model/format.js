/**
 * Without trailing zeros, and never "-0".
 * @param {number} value
 * @param {number} decimals
 */
export const formatNumber = (value, decimals) => String(Number(value.toFixed(decimals)) + 0);
