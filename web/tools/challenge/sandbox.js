// A student's `control`, run where it can reach nothing: numbers go in, and numbers come out.
import { calleeOf } from "./callee.js";
import { Failure } from "./failure.js";
import { Interpreter, LIMITS } from "./interpreter.js";
import { PRELUDE } from "./prelude.js";
import { uniformFrom } from "./random.js";
import { prepareSource } from "./source.js";

/** @import { QuickJSHandle, VmCallResult } from "quickjs-emscripten-core" */
/** @import { Course } from "./course.js" */

const FILE = "control.js";
/** Units of work that the host's help costs, about as it takes time. */
const PRICES = { design: 250_000, print: 2000, random: 200, character: 2 };
const LONGEST_WEIGHTS = 20_000;
const LOG = { lines: 100, characters: 300 };

/** @param {string} stack The innermost line of the student's file. */
const lineIn = (stack) => Number(/control\.js:(\d+)/.exec(stack)?.[1]) || undefined;

export class Sandbox {
  /** @type {string[]} The first lines that the code has printed. */
  log = [];
  /** @type {Failure | undefined} */
  #failure;
  /** @type {Record<string, QuickJSHandle>} What the prelude gave. */
  #inside = {};
  /** @type {number | undefined} */
  #lastLine;
  #script = "";
  #interpreter;
  #context;
  #course;

  /**
   * Never rejects for the code's sake: code that cannot start fails at its first `act`.
   * @type {(course: Course, code: string) => Promise<Sandbox>}
   */
  static start = async (course, code) => new Sandbox(await Interpreter.start(), course, code);

  /**
   * @param {Interpreter} interpreter
   * @param {Course} course
   * @param {string} code
   */
  constructor(interpreter, course, code) {
    this.#interpreter = interpreter;
    this.#context = interpreter.context;
    this.#course = course;
    try {
      const { script, lastLine } = prepareSource(code);
      this.#script = script;
      this.#lastLine = lastLine;
      this.#furnish();
      this.#value(this.#context.evalCode(script, FILE, { type: "global" }));
      if (this.#context.getNumber(this.#call("find")) !== 1) throw new Failure("no-control");
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Units of work that it has left. */
  get savedWork() {
    return this.#interpreter.savedWork;
  }

  /**
   * @param {number[]} measurement
   * @param {number} time s
   * @returns {number[]} A finite number for each motor.
   * @throws {Failure}
   */
  act(measurement, time) {
    if (this.#failure) throw this.#failure;
    try {
      this.#interpreter.allow(LIMITS.workPerCall);
      const values = [time, ...measurement].map((value) => this.#context.newNumber(value));
      const answer = this.#call("call", values);
      const inputs = this.#inputsFrom(answer);
      for (const handle of [answer, ...values]) handle.dispose();
      return inputs;
    } catch (error) {
      throw this.#fail(error);
    }
  }

  #furnish() {
    const context = this.#context;
    /** @type {(price: number, answer: (text: string) => string) => QuickJSHandle} */
    const onText = (price, answer) =>
      context.newFunction("", (handle) => {
        const text = context.getString(handle);
        const isPaid = this.#interpreter.charge(price + PRICES.character * text.length);
        return isPaid ? context.newString(answer(text)) : context.null;
      });
    const uniform = uniformFrom(this.#course.challenge.seed);
    const gifts = [
      onText(PRICES.print, (text) => this.#print(text)),
      onText(PRICES.design, (text) => JSON.stringify(this.#design(text))),
      context.newFunction("random", () =>
        this.#interpreter.charge(PRICES.random) ? context.newNumber(uniform()) : context.null,
      ),
      context.newString(JSON.stringify(this.#course.facts)),
    ];
    const prelude = this.#value(context.evalCode(PRELUDE, "prelude", { type: "global" }));
    const inside = this.#value(context.callFunction(prelude, context.undefined, gifts));
    for (const name of ["find", "call", "explain"])
      this.#inside[name] = context.getProp(inside, name);
  }

  /** @param {string} text */
  #print(text) {
    if (this.log.length < LOG.lines) this.log.push(text.slice(0, LOG.characters));
    return "";
  }

  /** @param {string} text Q and R, as JSON. */
  #design(text) {
    if (text.length > LONGEST_WEIGHTS) return "Q and R are far too long.";
    try {
      const [q, r] = JSON.parse(text);
      return this.#course.regulator(q, r).k;
    } catch (error) {
      return /** @type {Error} */ (error).message;
    }
  }

  /** @type {(name: string, values?: QuickJSHandle[]) => QuickJSHandle} */
  #call(name, values = []) {
    return this.#value(
      this.#context.callFunction(this.#inside[name], this.#context.undefined, values),
    );
  }

  /** @type {(result: VmCallResult<QuickJSHandle>) => QuickJSHandle} */
  #value(result) {
    const limit = this.#interpreter.passedLimit;
    if (!result.error && !limit) return result.value;
    if (!result.error) throw new Failure(limit ?? "work", { line: this.#lastLine });
    const [detail, stack] = this.#explained(result.error);
    const line = lineIn(stack) ?? this.#lastLine;
    if (limit) throw new Failure(limit, { line });
    if (/^\w+: stack overflow$/.test(detail)) throw new Failure("recursion", { line });
    if (/^InternalError: (out of memory|string too long)$/.test(detail))
      throw new Failure("memory", { line });
    const callee = detail === "TypeError: not a function" && calleeOf(this.#script, stack);
    const cause = callee ? `TypeError: ${callee} is not a function` : detail;
    throw new Failure("exception", { line, detail: cause });
  }

  /** @param {QuickJSHandle} thrown */
  #explained(thrown) {
    const context = this.#context;
    const { value } = /** @type {{ value?: QuickJSHandle }} */ (
      context.callFunction(this.#inside.explain, context.undefined, thrown)
    );
    if (!value) return ["a value that cannot be shown.", ""];
    return [0, 1].map((index) => context.getString(context.getProp(value, index)));
  }

  /** @param {QuickJSHandle} answer */
  #inputsFrom(answer) {
    const context = this.#context;
    const type = context.typeof(answer);
    if (type === "string") {
      const [, line, kind, detail] = /^(\d+) (\S+) ([^]*)/.exec(context.getString(answer)) ?? [];
      const code = kind === "not-finite" ? kind : "not-number";
      throw new Failure(code, { line: Number(line) || this.#lastLine, detail });
    }
    const inputs = this.#course.facts.limits.map((_, motor) =>
      type === "number"
        ? context.getNumber(answer)
        : context.getProp(answer, motor).consume((handle) => context.getNumber(handle)),
    );
    if (inputs.every(Number.isFinite)) return inputs;
    throw new Failure("not-finite", { line: this.#lastLine, detail: inputs.join(", ") });
  }

  /** @param {unknown} error A failure, or the trap with which the meter cut the interpreter off. */
  #fail(error) {
    if (error instanceof Failure) return (this.#failure = error);
    const limit = this.#interpreter.passedLimit;
    const line = lineIn(this.#interpreter.lastStack()) ?? this.#lastLine;
    // Browsers name an overflow of their own stack a RangeError or an InternalError.
    const code = limit ?? (error instanceof WebAssembly.RuntimeError ? "exception" : "recursion");
    return (this.#failure = new Failure(code, { line, detail: String(error) }));
  }
}
