// JSON that people edit by hand: rig files, and the challenges that may hold one.
import { visit } from "jsonc-parser";

/** A rig inside a challenge nests 7 deep. */
const DEEPEST = 100;
const LONGEST_KEY = 60;

/** @type {(key: string, first: number, second: number) => string} With the two lines. */
function repeatedKey(key, first, second) {
  const where = first === second ? `line ${first}` : `lines ${first} and ${second}`;
  const name = JSON.stringify(key.slice(0, LONGEST_KEY));
  return `The key ${name} is repeated, on ${where}. Delete the one that you do not mean.`;
}

/**
 * As JSON.parse, which would keep a repeated key's last value in silence. Each error is a sentence
 * that names the line.
 * @param {string} text
 * @returns {any}
 */
export function parseJson(text) {
  /** @type {Map<string, number>[]} For each object or list that is open, the line of each key. */
  const open = [];
  /** @type {number | undefined} Of the first fault of syntax. */
  let faultyLine;
  function begin() {
    if (open.push(new Map()) > DEEPEST) throw new Error(`The file nests over ${DEEPEST} deep.`);
  }
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onError: (_code, _offset, _length, linesBefore) => (faultyLine ??= linesBefore + 1),
      onObjectProperty(key, _offset, _length, linesBefore) {
        const [lines, line] = [open[open.length - 1], linesBefore + 1];
        const earlier = lines.get(key);
        // After a lost brace, the keys of two objects run together.
        if (earlier && !faultyLine) throw new Error(repeatedKey(key, earlier, line));
        lines.set(key, line);
      },
    },
    { disallowComments: true },
  );
  try {
    return JSON.parse(text);
  } catch (cause) {
    const { message } = /** @type {Error} */ (cause);
    throw new Error(`The file is not JSON, or is damaged at line ${faultyLine}: ${message}`, {
      cause,
    });
  }
}
