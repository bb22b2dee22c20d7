// QuickJS says only "not a function", and gives the place of the call. This finds what was called.
import { EXIT_LINE, HOOKS } from "./guest/names.js";
import { statementsOf } from "./source.js";

const LONGEST = 40;

/** @type {(script: string, bracket: number) => any} The callee before the "(" at that offset. */
function calleeBefore(script, bracket) {
  // A list, since code may nest deeper than the stack.
  const nodes = statementsOf(script);
  for (const node of nodes) {
    const { callee } = node;
    if (callee?.end <= bracket && !script.slice(callee.end, bracket).trim()) return callee;
    for (const child of Object.values(node))
      if (child && typeof child === "object") nodes.push(child);
  }
}

/**
 * @param {string} script As the interpreter took it.
 * @param {string} stack Of the error. Its columns count code points, from 1.
 * @returns {string | undefined} Undefined where a built-in made the call, as `map` does.
 */
export function calleeOf(script, stack) {
  const [, line, column] = /^.*control\.js:(\d+):(\d+)/.exec(stack)?.map(Number) ?? [];
  if (!line) return undefined;
  const lines = script.split("\n", line);
  const before = [...lines.slice(0, -1), [...(lines.at(-1) ?? "")].slice(0, column - 1).join("")];
  let callee;
  try {
    callee = calleeBefore(script, before.join("\n").length);
  } catch {
    // Nested too deeply to read again. The line must do.
  }
  // The code may have made this very error itself.
  if (!callee || callee.name === "TypeError") return undefined;
  const text = script.slice(callee.start, callee.end);
  const isAsWritten = ![EXIT_LINE, HOOKS, "\n"].some((added) => text.includes(added));
  if (text.length <= LONGEST && isAsWritten) return text;
  return callee.property && !callee.computed ? `(…).${callee.property.name}` : undefined;
}
