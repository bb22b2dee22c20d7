// A cell's text as a number: with a decimal point or comma, with grouped digits, or as a clock's time.

const NUMBER =
  /^[-+−]?(\d+(\.\d*|,\d+)?|[.,]\d+|\d{1,3}([.,' \u00a0\u202f]\d{3})+([.,]\d+)?)(e[-+]?\d+)?$/i;
const CLOCK =
  /^(?:(\d{4})[-/.](\d\d?)[-/.](\d\d?)[T ]|[\d/.-]+ )?(?:(\d+):)?(\d\d?):(\d\d(?:[.,]\d+)?)(?:Z|[-+][\d:]+)?$/;
/** Reads as a thousand and more, or as a fraction. */
const EITHER = /^[-+−]?[1-9]\d{0,2}[.,]\d{3}$/;

/** @param {string} cell */
export const isClock = (cell) => CLOCK.test(cell.trim());

/** @param {string} cell */
export const isNumeric = (cell) => NUMBER.test(cell.trim()) || isClock(cell);

/**
 * Whether these cells write fractions with a comma; undefined where none tells.
 * @param {string[]} cells
 */
export function hasDecimalComma(cells) {
  for (const cell of cells.map((text) => text.trim())) {
    const marks = NUMBER.test(cell) && !EITHER.test(cell) ? cell.match(/[.,]/g) : null;
    if (!marks) continue;
    const groupsOnly = marks.length > 1 && marks[0] === marks.at(-1);
    return (marks.at(-1) === ",") !== groupsOnly;
  }
  return undefined;
}

/** @param {string} cell */
function secondsOf(cell) {
  const [, year, month, day, hours = 0, minutes, seconds] = CLOCK.exec(cell.trim()) ?? [];
  const date = year ? Date.UTC(+year, +month - 1, +day) / 1000 : 0;
  return date + 3600 * +hours + 60 * +minutes + Number(seconds?.replace(",", "."));
}

/**
 * Gives NaN for an empty cell, or one that holds no number.
 * @param {{ isClock: boolean, hasComma: boolean }} column
 * @returns {(cell: string) => number}
 */
export function cellReader({ isClock, hasComma }) {
  if (isClock) return secondsOf;
  const grouping = hasComma ? /[.'\s]/g : /[,'\s]/g;
  /** @param {string} cell */
  const slowly = (cell) =>
    NUMBER.test(cell.trim())
      ? Number(cell.replace(grouping, "").replace(",", ".").replace("−", "-"))
      : NaN;
  return hasComma ? slowly : (cell) => Number(cell) || slowly(cell);
}
