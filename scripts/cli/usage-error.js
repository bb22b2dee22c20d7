/** A fault in the command line, which ends with status 2 and a pointer to the help. */
export class UsageError extends Error {}
