// dist/rig-files.js: the catalogue's rig files, which a tag with a file of its own does not need.
// The build puts them all in this script.

/**
 * @param {string[]} names
 * @returns {Promise<Map<unknown, object>>}
 */
export async function filesOf(names) {
  const files = new Map();
  for (const name of names) {
    const json = await import(`../../rigs/${name}/${name}.json`, { with: { type: "json" } });
    files.set(name, json.default);
  }
  return files;
}
