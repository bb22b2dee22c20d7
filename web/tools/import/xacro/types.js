/**
 * What one expansion of a xacro shares.
 * @typedef {object} Expansion
 * @property {import("../files.js").ModelFiles} files
 * @property {import("../notes.js").Notes} notes
 * @property {import("./arguments.js").Arguments} args
 * @property {import("./python/values.js").Work} work
 * @property {string[]} openFiles The model's file, and the includes that are being read.
 * @property {import("../xml.js").Tag[]} calls The macro calls that are being expanded.
 * @property {import("./scope.js").Scope} anywhere Definitions that are not in scope. Before ROS
 *   Melodic a name could be used above its definition, and a macro's own macros outlived it.
 */

export {};
