// A student's `control`, run where it can reach nothing: numbers go in, and numbers come out.
import { calleeOf } from "./callee.js";
import { Failure } from "./failure.js";
import GUEST from "./guest/index.js?script";
import { UNAVAILABLE } from "./guest/names.js";
import { Interpreter, LIMITS } from "./interpreter.js";
import { uniformFrom } from "./random.js";
import { prepareSource } from "./source.js";

/** @import { QuickJSHandle, VmCallResult } from "quickjs-emscripten-core" */
/** @import { Course } from "./course.js" */

const FILE = "control.js";
/** Units of work that the host's help costs, about as it takes time. */
const PRICES = { design: 250_000, print: 2000, random: 200, character: 2 };
const GUEST_CALLS = ["skip", "load", "throwLoadError", "find", "sleeps", "wake", "call", "explain"];
const LONGEST_WEIGHTS = 20_000;
const LOG = { lines: 100, characters: 300 };
/** QuickJS's JS_EVAL_FLAG_ASYNC: a script may `await` at its top level, and gives a promise. */
const MAY_AWAIT = 1 << 7;
/** Globals of a page or of Node, and of the libraries that students know. */
const OF_OTHER_HOSTS =
  /^(document|fetch|XMLHttpRequest|WebSocket|(local|session)Storage|navigator|prompt|crypto|Buffer|requestAnimationFrame|Intl|Text(En|De)coder|WeakRef|__(dir|file)name|math|numeric|np|tf)$/;

/** The failures that a variable without its value causes. */
const OF_UNSET_VALUES = ["exception", "not-finite", "not-number"];

/** @param {string} stack The innermost line of the student's file. */
const lineIn = (stack) => Number(/control\.js:(\d+)/.exec(stack)?.[1]) || undefined;

/** @param {string} error Its name and message. @returns {string | undefined} What it misses here. */
function lackingIn(error) {
  if (error.startsWith(`${UNAVAILABLE}: `)) return error.slice(UNAVAILABLE.length + 2);
  const [, name = ""] = /^ReferenceError: '(\w+)' is not defined$/.exec(error) ?? [];
  return OF_OTHER_HOSTS.test(name) ? name : undefined;
}

export class Sandbox {
  /** @type {string[]} The first lines that the code has printed. */
  log = [];
  /** @type {Failure | undefined} */
  #failure;
  /** @type {Record<string, QuickJSHandle>} What the guest gave. */
  #inside = {};
  /** @type {import("./source.js").Source} */
  #source = { script: "", waits: false, probed: [] };
  /** Whether a timer was still to fire when the code had loaded. */
  #startsAsleep = false;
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
      this.#source = prepareSource(code);
      this.#furnish();
      this.#load();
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
      const answer = this.#source.waits ? this.#callAndWait(values) : this.#call("call", values);
      const inputs = this.#inputsFrom(answer);
      for (const handle of [answer, ...values]) handle.dispose();
      return inputs;
    } catch (error) {
      const isUnready =
        time === 0 && error instanceof Failure && OF_UNSET_VALUES.includes(error.code);
      throw this.#fail(isUnready ? this.#causeOf(error) : error);
    }
  }

  /** A controller that fails at once may lack what a handler or a timer was to set. @param {Failure} failure */
  #causeOf(failure) {
    try {
      this.#call("throwLoadError");
    } catch (error) {
      return error;
    }
    return this.#startsAsleep ? new Failure("early", failure) : failure;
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
      context.newString(JSON.stringify({ facts: this.#course.facts, probed: this.#source.probed })),
    ];
    const guest = this.#value(context.evalCode(GUEST, "guest", { type: "global" }));
    const furnish = context.getProp(guest, "furnish");
    const inside = this.#value(context.callFunction(furnish, context.undefined, gifts));
    for (const name of GUEST_CALLS) this.#inside[name] = context.getProp(inside, name);
    this.#interpreter.allow(LIMITS.savedWork);
  }

  /** Runs the code's top level, and all that follows from it before the run's start. */
  #load() {
    const { script, waits } = this.#source;
    const loading = this.#value(this.#context.evalCode(script, FILE, waits ? MAY_AWAIT : 0));
    while (waits && !this.#settled(loading)) {
      if (!this.#ask("skip")) throw new Failure("waiting");
    }
    this.#call("load");
    this.#runJobs();
    if (!this.#ask("find")) throw this.#causeOf(new Failure("no-control"));
    this.#startsAsleep = waits && this.#ask("sleeps");
  }

  /** @param {QuickJSHandle[]} values The time, and then the measurement. */
  #callAndWait(values) {
    while (this.#ask("wake", values.slice(0, 1))) this.#runJobs();
    const answer = this.#call("call", values);
    const settled = this.#settled(answer);
    if (!settled) throw new Failure("waiting", { line: this.#source.lastLine });
    if (settled !== answer) answer.dispose();
    return settled;
  }

  /** What follows each `await` and `then`. */
  #runJobs() {
    const { error } = this.#context.runtime.executePendingJobs();
    if (error) this.#value({ error });
  }

  /** @type {(handle: QuickJSHandle) => QuickJSHandle | undefined} A promise's value, once it has one. */
  #settled(handle) {
    this.#runJobs();
    const state = this.#context.getPromiseState(handle);
    return state.type === "pending" ? undefined : this.#value(state);
  }

  /** @type {(text: string) => string} Empty once the log is full. */
  #print(text) {
    if (this.log.length < LOG.lines) this.log.push(text.slice(0, LOG.characters));
    return this.log.length < LOG.lines ? "more" : "";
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

  /** @type {(name: string, values?: QuickJSHandle[]) => boolean} */
  #ask(name, values) {
    return this.#call(name, values).consume((answer) => this.#context.getNumber(answer) === 1);
  }

  /** @type {(result: VmCallResult<QuickJSHandle>) => QuickJSHandle} */
  #value(result) {
    const limit = this.#interpreter.passedLimit;
    if (!result.error && !limit) return result.value;
    if (!result.error) throw new Failure(limit ?? "work", { line: this.#source.lastLine });
    const [detail, stack] = this.#explained(result.error);
    const line = lineIn(stack) ?? this.#source.lastLine;
    if (limit) throw new Failure(limit, { line });
    if (/^\w+: stack overflow$/.test(detail)) throw new Failure("recursion", { line });
    if (/^InternalError: (out of memory|string too long)$/.test(detail))
      throw new Failure("memory", { line });
    const lacking = lackingIn(detail);
    if (lacking) throw new Failure("unavailable", { line, detail: lacking });
    const callee = detail === "TypeError: not a function" && calleeOf(this.#source.script, stack);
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
      throw new Failure(code, { line: Number(line) || this.#source.lastLine, detail });
    }
    const inputs = this.#course.facts.limits.map((_, motor) =>
      type === "number"
        ? context.getNumber(answer)
        : context.getProp(answer, motor).consume((handle) => context.getNumber(handle)),
    );
    if (inputs.every(Number.isFinite)) return inputs;
    throw new Failure("not-finite", { line: this.#source.lastLine, detail: inputs.join(", ") });
  }

  /** @param {unknown} error A failure, or the trap with which the meter cut the interpreter off. */
  #fail(error) {
    if (error instanceof Failure) return (this.#failure = error);
    const limit = this.#interpreter.passedLimit;
    const line = lineIn(this.#interpreter.lastStack()) ?? this.#source.lastLine;
    // Browsers name an overflow of their own stack a RangeError or an InternalError.
    const code = limit ?? (error instanceof WebAssembly.RuntimeError ? "exception" : "recursion");
    return (this.#failure = new Failure(code, { line, detail: String(error) }));
  }
}
