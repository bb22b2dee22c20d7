// Seeded numbers from integer arithmetic and sums alone: Math.log and Math.cos differ between
// browsers in the last bit.

/**
 * Mulberry32, from 0 up to 1.
 * @param {number} seed
 */
export const uniformFrom = (seed) => () => {
  seed = (seed + 0x6d2b79f5) | 0;
  let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 4294967296;
};

/**
 * Close to normal, with a variance of 1: twelve uniform numbers, less 6.
 * @param {number} seed
 */
export function normalFrom(seed) {
  const uniform = uniformFrom(seed);
  return () => {
    let sum = -6;
    for (let i = 0; i < 12; i++) sum += uniform();
    return sum;
  };
}
