// Adds a meter of work to a WebAssembly module, with Binaryen. QuickJS's own hook asks whether to
// stop only between a script's steps, so one call of a built-in function could run for ever. With
// the meter every loop of the interpreter counts, and counts alike on every computer.
import binaryen from "binaryen";

/** @typedef {binaryen.Module} Module */
/** @typedef {binaryen.ExpressionRef} Expression */

const { i32, none, Features } = binaryen;

/** What QuickJS was compiled with. A module that needs more fails validation. */
const FEATURES =
  Features.MutableGlobals |
  Features.NontrappingFPToInt |
  Features.SignExt |
  Features.BulkMemory |
  Features.BulkMemoryOpt;

/** Every field in which an instruction of those features holds others. */
const OPERANDS = [
  ...["children", "body", "condition", "ifTrue", "ifFalse", "operands", "target"],
  ...["value", "left", "right", "ptr", "dest", "source", "size", "delta"],
];

/** These hold none. */
const LEAVES = [binaryen.ConstId, binaryen.LocalGetId, binaryen.NopId, binaryen.UnreachableId];

const FUEL = "fuel";
/** For the module's start, before its host can give it any. */
const FIRST_FUEL = 2 ** 24;
/** A unit of work copies or fills 2 to this power of bytes. */
const BYTES_SHIFT = 5;
/** The smallest frame of a function that calls others. A multiple of 16. */
const FRAME_BYTES = 48;

/**
 * Puts what `change` gives in the place of each instruction but the leaves, from the inside out.
 * @param {Expression} expression
 * @param {(node: any) => Expression} change
 * @returns {Expression}
 */
function mapped(expression, change) {
  if (LEAVES.includes(binaryen.getExpressionId(expression))) return expression;
  const node = /** @type {any} */ (binaryen).Expression(expression);
  for (const field of OPERANDS) {
    const held = node[field];
    if (Array.isArray(held)) node[field] = held.map((one) => mapped(one, change));
    else if (typeof held === "number" && held) node[field] = mapped(held, change);
  }
  return change(node);
}

/** @type {(module: Module, units: Expression) => Expression} It traps once the fuel is below 0. */
function charge(module, units) {
  const fuel = () => module.global.get(FUEL, i32);
  return module.block(null, [
    module.global.set(FUEL, module.i32.sub(fuel(), units)),
    module.if(module.i32.lt_s(fuel(), module.i32.const(0)), module.unreachable()),
  ]);
}

/** @param {Module} module @returns The name of a function that charges for a size, and returns it. */
function addByteCharge(module) {
  const size = () => module.local.get(0, i32);
  const units = module.i32.shr_u(size(), module.i32.const(BYTES_SHIFT));
  const body = module.block(null, [charge(module, units), size()], i32);
  return binaryen.getFunctionInfo(module.addFunction("chargeBytes", i32, i32, [], body)).name;
}

/**
 * QuickJS limits the depth of calls by the stack in the module's memory. A function that takes none
 * of it could recurse until the host's own stack is full, whose size differs between browsers.
 * @param {Module} module
 * @param {binaryen.FunctionInfo} callee
 * @param {string} stackPointer That global's name.
 */
function giveFrame(module, { name, params, results, vars, body }, stackPointer) {
  /** @param {number} bytes */
  const move = (bytes) =>
    module.global.set(
      stackPointer,
      module.i32.add(module.global.get(stackPointer, i32), module.i32.const(bytes)),
    );
  const leaving = mapped(body, (node) =>
    node.id === binaryen.ReturnId ? module.br("frame", 0, node.value) : +node,
  );
  const inside = module.block("frame", [leaving], results);
  const result = binaryen.expandType(params).length + vars.length;
  const steps =
    results === none
      ? [inside, move(FRAME_BYTES)]
      : [module.local.set(result, inside), move(FRAME_BYTES), module.local.get(result, results)];
  const framed = module.block(null, [move(-FRAME_BYTES), ...steps], results);
  module.removeFunction(name);
  module.addFunction(name, params, results, results === none ? vars : [...vars, results], framed);
}

/**
 * The module then exports a global, `fuel`. Each turn of a loop takes 1 from it.
 * @param {Uint8Array} binary From Emscripten, with its stack pointer as its first global.
 */
export function metered(binary) {
  const module = binaryen.readBinary(binary);
  module.setFeatures(FEATURES);
  const stackPointer = binaryen.getGlobalInfo(module.getGlobalByIndex(0)).name;
  const functions = Array.from({ length: module.getNumFunctions() }, (_, index) =>
    binaryen.getFunctionInfo(module.getFunctionByIndex(index)),
  );
  module.addGlobal(FUEL, i32, true, module.i32.const(FIRST_FUEL));
  module.addGlobalExport(FUEL, FUEL);
  const chargeBytes = addByteCharge(module);

  for (const callee of functions.filter(({ body }) => body)) {
    let [calls, hasFrame] = [false, false];
    mapped(callee.body, (node) => {
      if (node.id === binaryen.LoopId) {
        node.body = module.block(
          null,
          [charge(module, module.i32.const(1)), node.body],
          binaryen.auto,
        );
      } else if ([binaryen.MemoryCopyId, binaryen.MemoryFillId].includes(node.id)) {
        node.size = module.call(chargeBytes, [node.size], i32);
      }
      calls ||= [binaryen.CallId, binaryen.CallIndirectId].includes(node.id);
      hasFrame ||= node.id === binaryen.GlobalSetId && node.name === stackPointer;
      return +node;
    });
    if (calls && !hasFrame) giveFrame(module, callee, stackPointer);
  }

  if (!module.validate()) throw new Error("The metered module is not valid.");
  const result = module.emitBinary();
  module.dispose();
  return result;
}
