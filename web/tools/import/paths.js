// Paths as models write them: from any system, and by way of a package.

/** With forward slashes, and no "." or ".." inside. @param {string} path */
export function normalised(path) {
  /** @type {string[]} */
  const kept = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === ".." && kept.length && kept.at(-1) !== "..") kept.pop();
    else if (part && part !== ".") kept.push(part);
  }
  return (/^[/\\]{0,2}/.exec(path)?.[0].replaceAll("\\", "/") ?? "") + kept.join("/");
}

/** @type {(folder: string, path: string) => string} */
export const joined = (folder, path) =>
  normalised(!folder || /^([/\\]|[a-z]:)/i.test(path) ? path : `${folder}/${path}`);

/** @param {string} path */
export const folderOf = (path) => joined(path, "..");

/** @param {string} path */
export const fileName = (path) => path.split(/[/\\]/).at(-1) ?? "";

/** Without its extension. @param {string} path */
export const fileStem = (path) => fileName(path).replace(/\.[^.]*$/, "");

/** @param {string} path */
export const foldedParts = (path) => normalised(path).normalize().toLowerCase().split("/");

/** @type {(a: string[], b: string[]) => number} */
export const sharedStart = (a, b) => [...a, null].findIndex((part, i) => part !== b[i]);

/** @param {string} reference */
export function unescaped(reference) {
  try {
    return decodeURIComponent(reference);
  } catch {
    return reference;
  }
}

/** The package that a reference starts with, and the path in it. @param {string} reference */
export function packageOf(reference) {
  const [, name, rest] =
    /^(?:file:\/\/)?(?:package:\/\/|model:\/\/|\$\(find )([^/)]*)\)?\/*(.*)/.exec(reference) ?? [];
  return rest === undefined ? undefined : { name, rest, isModel: reference.includes("model://") };
}

/**
 * Where a reference may plainly point. A package with no manifest is looked for in the folders above.
 * @param {string} reference
 * @param {string[]} folders
 * @param {string} [packageFolder]
 */
export function plainPlaces(reference, folders, packageFolder) {
  const { name, rest } = packageOf(reference) ?? {};
  const path = reference.replace(/^file:\/\/(\/(?=[a-z]:))?/i, "");
  if (rest === undefined) return folders.map((folder) => joined(folder, path));
  if (packageFolder !== undefined) return [joined(packageFolder, rest)];
  const above = [0, 1, 2, 3, 4].map((levels) => joined(folders[0], "../../".repeat(levels)));
  return [
    ...above.map((folder) => joined(folder, `${name}/${rest}`)),
    ...above.slice(0, 2).map((folder) => joined(folder, rest)),
  ];
}

/** Whether a path fits a pattern with *, ? and [], as in a shell. @type {(pattern: string) => (path: string) => boolean} */
export function fitting(pattern) {
  if (pattern.split(/\*+/).length > 4) throw new Error("a pattern has more than three stars");
  const source = pattern.replace(/\[(!?)([\w-]+)\]|\*+|\W/g, (sign, not, letters) => {
    if (letters) return `[${not && "^"}${letters}]`;
    return sign === "?" ? "[^/]" : sign.startsWith("*") ? "[^/]*" : `\\${sign}`;
  });
  const expression = RegExp(`^${source}$`);
  return (path) => expression.test(path);
}
