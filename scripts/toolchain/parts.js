/**
 * The parts that the command line names, or all of them.
 * @param {Record<string, unknown>} parts
 */
export function chosenParts(parts) {
  const known = Object.keys(parts);
  const names = process.argv.slice(2);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new Error(`there is no part "${unknown}"; the parts are ${known.join(", ")}`);
  return names.length > 0 ? names : known;
}
