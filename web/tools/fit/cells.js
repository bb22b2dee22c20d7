// A cell's text as a number: with a decimal point or comma, with grouped digits, with its unit, or as a
// clock's time.

const NUMBER =
  /^[-+−]?(\d+(\.\d*|,\d+)?|[.,]\d+|\d{1,3}([.,' \u00a0\u202f]\d{3})+([.,]\d+)?)(e[-+]?\d+)?$/i;
/** A date counts only with its year first: 01/02 may be either month. */
const CLOCK =
  /^(?:(\d{4})[-/.](\d\d?)[-/.](\d\d?)[T ]|[^:]*\d,? )?(?:(\d+):)?(\d\d?):(\d\d(?:[.,]\d+)?)(?:\s?([AP])M)?(?: ?(?:Z|UTC|[-+][\d:]+))?$/i;
/** Such as the "deg" of "12.5 deg". */
const UNIT = /(?<=\d)\s?([\p{L}°%][\p{L}°%/·*^]*(?:(?<=s\^?)2)?)$/u;
/** Reads as a thousand and more, or as a fraction. */
const EITHER = /^[-+−]?[1-9]\d{0,2}[.,]\d{3}$/;

/** The text of a cell's number, and of its unit or "". @param {string} cell */
function partsOf(cell) {
  const [number, unit = ""] = cell.normalize("NFKC").trim().split(UNIT);
  return { number, unit };
}

/** @param {string} cell */
export const isClock = (cell) => CLOCK.test(cell.trim());

/** @param {string} cell */
export const isPlainNumber = (cell) => NUMBER.test(cell.trim());

/** @param {string} cell */
export const isNumeric = (cell) =>
  isPlainNumber(cell) || isClock(cell) || NUMBER.test(partsOf(cell).number);

/** The unit that most of these numbers carry, or "". @param {string[]} cells */
export function unitOfCells(cells) {
  const units = cells.filter(isNumeric).map((cell) => partsOf(cell).unit);
  return units.sort()[units.length >> 1] ?? "";
}

/**
 * Whether these cells write fractions with a comma; undefined where none tells.
 * @param {string[]} cells
 */
export function hasDecimalComma(cells) {
  for (const cell of cells.map((text) => partsOf(text).number)) {
    const marks = NUMBER.test(cell) && !EITHER.test(cell) ? cell.match(/[.,]/g) : null;
    if (!marks) continue;
    const groupsOnly = marks.length > 1 && marks[0] === marks.at(-1);
    return (marks.at(-1) === ",") !== groupsOnly;
  }
  return undefined;
}

/** @param {string} cell */
function secondsOf(cell) {
  const [, year, month, day, hours = 0, minutes, seconds, half] = CLOCK.exec(cell.trim()) ?? [];
  const date = year ? Date.UTC(+year, +month - 1, +day) / 1000 : 0;
  const hour = half ? (+hours % 12) + (/p/i.test(half) ? 12 : 0) : +hours;
  return date + 3600 * hour + 60 * +minutes + Number(seconds?.replace(",", "."));
}

/**
 * Gives NaN for an empty cell, or one that holds no number or another unit than `suffix`.
 * @param {{ isClock: boolean, hasComma: boolean, suffix: string }} column
 * @returns {(cell: string) => number}
 */
export function cellReader({ isClock, hasComma, suffix }) {
  if (isClock) return secondsOf;
  /** The column's mark only settles a cell that reads either way. @param {string} text */
  function valueOf(text) {
    const isComma = text.includes(hasComma ? "." : ",")
      ? (hasDecimalComma([text]) ?? hasComma)
      : hasComma;
    return Number(
      text
        .replace(isComma ? /[.'\s]/g : /[,'\s]/g, "")
        .replace(",", ".")
        .replace("−", "-"),
    );
  }
  /** @param {string} cell */
  function slowly(cell) {
    if (isPlainNumber(cell)) return valueOf(cell);
    const { number, unit } = partsOf(cell);
    return NUMBER.test(number) && (!unit || unit === suffix) ? valueOf(number) : NaN;
  }
  return hasComma ? slowly : (cell) => Number(cell) || slowly(cell);
}
