/** @param {string} text A visitor's, to be quoted in a message. */
export const shortened = (text) => (text.length > 40 ? `${text.slice(0, 40)}…` : text);
