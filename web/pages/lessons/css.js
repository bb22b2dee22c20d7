/** Marks a lesson's style sheet, so that Prettier and editors treat it as CSS. */
export const css = String.raw;
