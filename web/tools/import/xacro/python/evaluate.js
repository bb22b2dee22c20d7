// Evaluates a Python expression by walking its syntax tree, so a page needs no eval.
import { parse } from "py-ast";
import { formatted } from "./format.js";
import { BUILT_INS, call, MATH, namespace, taking } from "./library.js";
import { memberOf } from "./methods.js";
import { BINARY, COMPARISONS, itemAt, sliced, UNARY } from "./operators.js";
import { checkLength, isTrue, itemsOf, repr, str, tuple } from "./values.js";

/** @import { ExprNode } from "py-ast" */
/** @import { Dict, Value, Work } from "./values.js" */
/** @typedef {(name: string) => Value} Names Throws for one that is not defined. */
/** @typedef {Extract<ExprNode, { nodeType: "ListComp" }>["generators"]} Loops */

/** What every expression can name. */
export const GLOBALS = namespace({
  ...BUILT_INS,
  ...MATH,
  python: namespace(BUILT_INS),
  math: namespace(MATH),
});

/** @param {string} source */
function treeOf(source) {
  checkLength(source.length);
  let statements;
  try {
    statements = parse(source).body;
  } catch (error) {
    throw new Error("it is not a Python expression", { cause: error });
  }
  const [first] = statements;
  if (statements.length === 1 && first.nodeType === "Expr") return first.value;
  throw new Error("it is not a Python expression");
}

/** @type {(names: Names, own: Dict) => Names} */
const including = (names, own) => (name) => (own.has(name) ? own.get(name) : names(name));

/** The names that a loop gives to one item. @type {(target: ExprNode, item: Value) => [string, Value][]} */
function bindings(target, item) {
  if (target.nodeType === "Name") return [[target.id, item]];
  const items = itemsOf(item);
  if (!("elts" in target) || target.elts.length !== items.length) {
    throw new Error(`${repr(item)} does not fit the names of its loop`);
  }
  return target.elts.flatMap((inner, i) => bindings(inner, items[i]));
}

/**
 * @param {string} text
 * @param {Names} outerNames
 * @param {Work} work
 * @returns {Value}
 */
export function evaluate(text, outerNames, work) {
  const source = text.trim().replaceAll("\n", " ");
  work.spend(source.length);

  /** @type {<T>(table: Record<string, T>, kind: { nodeType: string }) => T} */
  function rule(table, { nodeType }) {
    if (nodeType in table) return table[nodeType];
    throw new Error(`Python's ${nodeType} is not read`);
  }

  /** The tree does not tell 2 from 2.0, and the source does. @type {(node: Extract<ExprNode, { nodeType: "Constant" }>) => Value} */
  function constant({ value, col_offset: start, end_col_offset: end }) {
    if (typeof value === "object" && value !== null) throw new Error("a value is no real number");
    if (typeof value !== "number") return value;
    const spelling = source.slice(start, end).replaceAll("_", "");
    return /^(\d+|0[xob].*)$/i.test(spelling) ? BigInt(spelling) : value;
  }

  /** @type {(nodes: ExprNode[], names: Names) => Value[]} */
  const each = (nodes, names) =>
    nodes.flatMap((node) =>
      node.nodeType === "Starred" ? itemsOf(valueOf(node.value, names)) : [valueOf(node, names)],
    );

  /** The names at each round of a comprehension. @type {(loops: Loops, names: Names) => Names[]} */
  function rounds([loop, ...inner], names) {
    if (!loop) return [names];
    return itemsOf(valueOf(loop.iter, names))
      .map((item) => including(names, new Map(bindings(loop.target, item))))
      .filter((round) => loop.ifs.every((test) => isTrue(valueOf(test, round))))
      .flatMap((round) => rounds(inner, round));
  }

  /** @type {(entries: [Value | undefined, Value][]) => Dict} An entry with no key is `**dict`. */
  const dictOf = (entries) =>
    new Map(
      entries.flatMap(([key, value]) =>
        key === undefined ? itemsOf(value).map((one) => [one, itemAt(value, one)]) : [[key, value]],
      ),
    );

  /** @type {(node: ExprNode, names: Names) => Value} */
  function compute(node, names) {
    const of = (/** @type {ExprNode} */ inner) => valueOf(inner, names);
    switch (node.nodeType) {
      case "Constant":
        return constant(node);
      case "Name":
        return names(node.id);
      case "UnaryOp":
        return rule(UNARY, node.op)(of(node.operand));
      case "BinOp":
        return rule(BINARY, node.op)(of(node.left), of(node.right));
      case "BoolOp":
        return node.values
          .slice(1)
          .reduce(
            (value, next) => (isTrue(value) === (node.op.nodeType === "Or") ? value : of(next)),
            of(node.values[0]),
          );
      case "Compare": {
        let left = of(node.left);
        return node.ops.every((op, i) =>
          rule(COMPARISONS, op)(left, (left = of(node.comparators[i]))),
        );
      }
      case "IfExp":
        return of(isTrue(of(node.test)) ? node.body : node.orelse);
      case "List":
      case "Set":
        return each(node.elts, names);
      case "Tuple":
        return tuple(each(node.elts, names));
      case "Dict":
        return dictOf(node.keys.map((key, i) => [key ? of(key) : undefined, of(node.values[i])]));
      case "ListComp":
      case "GeneratorExp":
        return rounds(node.generators, names).map((round) => valueOf(node.elt, round));
      case "Attribute":
        return memberOf(holderOf(node.value, names), node.attr);
      case "Subscript": {
        const [all, { slice }] = [holderOf(node.value, names), node];
        if (slice.nodeType !== "Slice") return itemAt(all, of(slice));
        const bounds = [slice.lower, slice.upper, slice.step].map((one) => (one ? of(one) : null));
        return sliced(work.spendOn(all), bounds);
      }
      case "Call": {
        const [callee, values] = [of(node.func), each(node.args, names)];
        const named = node.keywords.map(({ arg, value }) => [arg ?? undefined, of(value)]);
        return call(callee, values, dictOf(/** @type {[string, Value][]} */ (named)));
      }
      case "Lambda": {
        const parameters = node.args.args.map(({ arg }) => arg);
        return taking(parameters.join(" "), (...values) =>
          valueOf(
            node.body,
            including(names, new Map(parameters.map((one, i) => [one, values[i]]))),
          ),
        );
      }
      case "JoinedStr":
        return node.values.map((part) => str(of(part))).join("");
      case "FormattedValue": {
        const value = node.conversion === "r".charCodeAt(0) ? repr(of(node.value)) : of(node.value);
        return formatted(value, node.format_spec ? str(of(node.format_spec)) : "");
      }
      default:
        throw new Error(`Python's ${node.nodeType} is not read`);
    }
  }

  /** @type {(node: ExprNode, names: Names) => Value} */
  const valueOf = (node, names) => work.spendOn(compute(node, names));

  /** To take one item from a large dict costs one step. @type {(node: ExprNode, names: Names) => Value} */
  function holderOf(node, names) {
    const holder = compute(node, names);
    return holder instanceof Map ? holder : work.spendOn(holder);
  }

  return valueOf(treeOf(source), outerNames);
}
