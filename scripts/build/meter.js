// Adds a meter of work to a WebAssembly module. QuickJS asks whether to stop only between a
// script's own steps, so one call of a built-in function could run for ever. With the meter every
// loop of the interpreter counts, and counts alike on every computer. It also makes every call
// take some of the module's own stack, so that QuickJS's limit of depth comes before the host's.

const SECTION = { global: 6, export: 7, code: 10 };
const GLOBAL_KIND = 3;
const OP = {
  unreachable: 0x00,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  branchTable: 0x0e,
  call: 0x10,
  callIndirect: 0x11,
  typedSelect: 0x1c,
  globalGet: 0x23,
  globalSet: 0x24,
  constant: 0x41,
  float32: 0x43,
  float64: 0x44,
  less: 0x48,
  add: 0x6a,
  subtract: 0x6b,
  shiftRight: 0x76,
  extended: 0xfc,
};
const [I32, NO_RESULT, MUTABLE] = [0x7f, 0x40, 1];
/** After `OP.extended`. */
const [MEMORY_COPY, MEMORY_FILL] = [10, 11];
/** A unit of work copies or fills 2 to this power of bytes. */
const BYTES_SHIFT = 5;
/** Emscripten's first global. */
const STACK_POINTER = 0;
/** Taken by a call from a function that has no frame. A multiple of 16, and under 64 to fit a byte. */
const CALL_BYTES = 48;
/** For the module's start, before its host can give it any. */
const FIRST_FUEL = 2 ** 24;

/** Opcodes from, to, and how many variable-length integers follow each. */
const OPERANDS = [
  [0x00, 0x01, 0],
  [0x02, 0x04, 1],
  [0x05, 0x05, 0],
  [0x0b, 0x0b, 0],
  [0x0c, 0x0d, 1],
  [0x0f, 0x0f, 0],
  [0x10, 0x10, 1],
  [0x11, 0x11, 2],
  [0x1a, 0x1b, 0],
  [0x20, 0x26, 1],
  [0x28, 0x3e, 2],
  [0x3f, 0x42, 1],
  [0x45, 0xc4, 0],
];

/** @type {(value: number) => number[]} As unsigned LEB128. */
const integer = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...integer(value >>> 7)]);

/** @param {ArrayLike<number>[]} parts */
function sized(...parts) {
  const whole = Buffer.concat(parts.map((part) => Uint8Array.from(part)));
  return Buffer.concat([Uint8Array.from(integer(whole.length)), whole]);
}

class Reader {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get isDone() {
    return this.at >= this.bytes.length;
  }

  byte() {
    return this.bytes[this.at++];
  }

  integer() {
    let value = 0;
    for (let weight = 1, byte = 128; byte >= 128; weight *= 128) {
      value += ((byte = this.byte()) & 127) * weight;
    }
    return value;
  }

  /** @param {number} count */
  skipIntegers(count) {
    for (let i = 0; i < count; i++) this.integer();
  }

  /** Bytes that are preceded by their number. */
  block() {
    const length = this.integer();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  rest() {
    return this.bytes.subarray(this.at);
  }
}

/** @type {(reader: Reader, opcode: number) => void} */
function skipOperands(reader, opcode) {
  if (opcode === OP.branchTable) return reader.skipIntegers(reader.integer() + 1);
  if (opcode === OP.typedSelect) return reader.skipIntegers(reader.integer());
  if (opcode === OP.float32) return void (reader.at += 4);
  if (opcode === OP.float64) return void (reader.at += 8);
  const [, , count] = OPERANDS.find(([from, to]) => opcode >= from && opcode <= to) ?? [];
  if (count === undefined) throw new Error(`The meter does not know the opcode ${opcode}.`);
  reader.skipIntegers(count);
}

/** @param {Uint8Array} body Of one function. */
function* instructionsOf(body) {
  const reader = new Reader(body);
  reader.skipIntegers(2 * reader.integer()); // Its locals
  while (!reader.isDone) {
    const start = reader.at;
    const opcode = reader.byte();
    const extended = opcode === OP.extended ? reader.integer() : undefined;
    const movesBytes = extended === MEMORY_COPY || extended === MEMORY_FILL;
    if (extended === undefined) skipOperands(reader, opcode);
    else if (movesBytes) reader.skipIntegers(extended === MEMORY_COPY ? 2 : 1);
    else if (extended > 7)
      throw new Error(`The meter does not know the opcode ${opcode} ${extended}.`);
    yield { opcode, movesBytes, start, end: reader.at };
  }
}

/** @param {number} operation */
const moveStack = (operation) =>
  [
    [OP.globalGet, STACK_POINTER],
    [OP.constant, CALL_BYTES],
    operation,
    [OP.globalSet, STACK_POINTER],
  ].flat();

/**
 * @param {Uint8Array} body Of one function.
 * @param {number} fuel The index of that global. The next is a scratch value.
 */
function meteredFunction(body, fuel) {
  const [get, set] = [OP.globalGet, OP.globalSet].map((opcode) => [opcode, ...integer(fuel)]);
  const [recall, keep] = [OP.globalGet, OP.globalSet].map((op) => [op, ...integer(fuel + 1)]);
  const trapIfEmpty = [...get, OP.constant, 0, OP.less, OP.if, NO_RESULT, OP.unreachable, OP.end];
  const charge = (/** @type {number[]} */ amount) =>
    [get, amount, OP.subtract, set, trapIfEmpty].flat();
  const forBytes = [keep, charge([...recall, OP.constant, BYTES_SHIFT, OP.shiftRight]), recall];

  const instructions = [...instructionsOf(body)];
  const hasFrame = instructions.some(
    ({ opcode, start }) => opcode === OP.globalSet && body[start + 1] === STACK_POINTER,
  );
  /** @type {ArrayLike<number>[]} */
  const parts = [];
  let copied = 0;
  /** @type {(at: number, code: number[]) => unknown} */
  const insert = (at, code) => parts.push(body.subarray(copied, (copied = at)), code);
  for (const { opcode, movesBytes, start, end } of instructions) {
    if (opcode === OP.loop) insert(end, charge([OP.constant, 1]));
    if (movesBytes) insert(start, forBytes.flat());
    if (!hasFrame && (opcode === OP.call || opcode === OP.callIndirect)) {
      insert(start, moveStack(OP.subtract));
      insert(end, moveStack(OP.add));
    }
  }
  return sized(...parts, body.subarray(copied));
}

/**
 * The module then exports a global, `fuel`. Each turn of a loop takes 1 from it, and it traps
 * below 0.
 * @param {Uint8Array<ArrayBuffer>} binary From Emscripten, with its stack pointer as its first global.
 */
export function metered(binary) {
  if (WebAssembly.Module.imports(new WebAssembly.Module(binary)).some((i) => i.kind === "global")) {
    throw new Error("The meter cannot number its globals in a module that imports some.");
  }
  const reader = new Reader(binary);
  /** @type {Uint8Array[]} */
  const parts = [binary.subarray(0, (reader.at = 8))];
  let fuel = 0;
  while (!reader.isDone) {
    const id = reader.byte();
    const section = new Reader(reader.block());
    /** @type {ArrayLike<number>[]} */
    let content = [section.bytes];
    if (id === SECTION.global) {
      fuel = section.integer();
      const global = [I32, MUTABLE, OP.constant, ...integer(FIRST_FUEL), OP.end];
      content = [integer(fuel + 2), section.rest(), global, global];
    } else if (id === SECTION.export) {
      const entry = [...sized(Buffer.from("fuel")), GLOBAL_KIND, ...integer(fuel)];
      content = [integer(section.integer() + 1), section.rest(), entry];
    } else if (id === SECTION.code) {
      const length = section.integer();
      const functions = Array.from({ length }, () => meteredFunction(section.block(), fuel));
      content = [integer(length), ...functions];
    }
    parts.push(Uint8Array.of(id), sized(...content));
  }
  return Buffer.concat(parts);
}
