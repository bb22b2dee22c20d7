// QuickJS, in a WebAssembly instance that serves one run and is then dropped. Its work is counted
// by scripts/build/meter.js and never timed, so a program stops at the same point everywhere.
import createModule from "@jitl/quickjs-wasmfile-release-sync/emscripten-module";
import { QuickJSFFI } from "@jitl/quickjs-wasmfile-release-sync/ffi";
import binary from "@jitl/quickjs-wasmfile-release-sync/wasm";
import { DefaultIntrinsics, QuickJSWASMModule } from "quickjs-emscripten-core";

export const LIMITS = Object.freeze({
  /** Units of work that a program starts with, and can save up. One is about one bytecode. */
  savedWork: 10_000_000,
  /** Units that each call of `control` adds. */
  workPerCall: 20_000,
  /** Of the instance, of which its own stack and data take a little over 5 MB. */
  memoryBytes: 16 * 2 ** 20,
  /** Small enough that the host's own stack, which differs between browsers, is never the limit. */
  stackBytes: 64 * 2 ** 10,
  codeCharacters: 100_000,
});

/** Work past the limit, in which QuickJS may stop by itself and so name the very line. */
const GRACE = 4_000_000;
const PAGE_BYTES = 2 ** 16;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

const compile = () => WebAssembly.compile(Uint8Array.from(atob(binary), (c) => c.charCodeAt(0)));

/**
 * Emscripten copies the visitor's language and the program's name onto the heap. Their lengths
 * must have a fixed sum, or addresses would differ, and with them the work of hashing.
 */
const programName = () =>
  "x".repeat(Math.max(1, 64 - (globalThis.navigator?.language ?? "C").length));

export class Interpreter {
  /** @type {"work" | "memory" | undefined} The limit that has been passed. */
  #passed;
  #memory;
  #fuel;

  static async start() {
    const module = await (compiling ??= compile());
    const pages = LIMITS.memoryBytes / PAGE_BYTES;
    const memory = new WebAssembly.Memory({ initial: pages, maximum: 2 * pages });
    /** @type {any} */
    let fuel;
    /** @type {any} */
    const native = await new Promise((resolve, reject) => {
      /** @type {(imports: WebAssembly.Imports, receive: Function) => void} */
      function instantiateWasm(imports, receive) {
        WebAssembly.instantiate(module, imports).then((instance) => {
          fuel = instance.exports.fuel;
          receive(instance, module);
        }, reject);
      }
      const settings = { wasmMemory: memory, thisProgram: programName(), printErr() {} };
      /** @type {any} */ (createModule)({ ...settings, instantiateWasm }).then(resolve, reject);
    });
    return new Interpreter(new QuickJSWASMModule(native, new QuickJSFFI(native)), memory, fuel);
  }

  /**
   * @param {QuickJSWASMModule} quickJs
   * @param {WebAssembly.Memory} memory
   * @param {WebAssembly.Global} fuel
   */
  constructor(quickJs, memory, fuel) {
    this.#memory = memory;
    this.#fuel = fuel;
    // A full memory ends the run at once, where QuickJS would throw an error that code can catch.
    memory.grow = () => {
      this.#passed ??= "memory";
      fuel.value = -1;
      throw new RangeError("The interpreter's memory is full.");
    };
    const runtime = quickJs.newRuntime({ maxStackSizeBytes: LIMITS.stackBytes });
    runtime.setInterruptHandler(() => {
      if (fuel.value < GRACE) this.#passed ??= "work";
      return this.#passed !== undefined;
    });
    this.context = runtime.newContext({ intrinsics: { ...DefaultIntrinsics, Date: false } });
    this.allow(LIMITS.savedWork + GRACE);
  }

  get passedLimit() {
    return this.#passed ?? (this.#fuel.value < 0 ? "work" : undefined);
  }

  /** Units that are left. */
  get savedWork() {
    return this.#fuel.value - GRACE;
  }

  /** @type {(work: number) => boolean} Takes units for what the host does, if there are so many. */
  charge(work) {
    if (work > this.savedWork) this.#passed ??= "work";
    else this.#fuel.value -= work;
    return !this.#passed;
  }

  /** @param {number} work Units to add. */
  allow(work) {
    this.#fuel.value = Math.min(this.#fuel.value + work, LIMITS.savedWork + GRACE);
  }

  /**
   * Where it stood when the meter cut it off. Its frames are still in its memory, so a new error
   * lists them. It cannot be used afterwards.
   */
  lastStack() {
    Reflect.deleteProperty(this.#memory, "grow");
    this.#fuel.value = GRACE;
    try {
      const { context } = this;
      context.runtime.removeInterruptHandler();
      context.runtime.setMaxStackSize(2 * LIMITS.stackBytes);
      return context.getString(context.unwrapResult(context.evalCode("new Error().stack", "host")));
    } catch {
      return ""; // It was cut off in the middle of changing its own tables.
    }
  }
}
