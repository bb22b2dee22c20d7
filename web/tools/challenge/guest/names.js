// Names that the host and the interpreter share.

/** A global, which holds the line of the latest `return` or `throw`. */
export const EXIT_LINE = "__exitLine";

/** A global, which holds what the lines that the host adds to the code call. */
export const HOOKS = "__hooks";

/** Of the error for what only a page or Node has. Its message is the construct. */
export const UNAVAILABLE = "Unavailable";
