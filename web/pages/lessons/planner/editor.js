// CodeMirror, in a shadow root: there its styles are constructed sheets, which a strict content
// policy allows.
import {
  autocompletion,
  closeBrackets,
  completeFromList,
  insertBracket,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { javascript, javascriptLanguage } from "@codemirror/lang-javascript";
import { HighlightStyle, bracketMatching, indentOnInput } from "@codemirror/language";
import { syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { onLanguageChange } from "../../common/i18n.js";
import { translate } from "./words.js";

const GLOBALS = ["lqr", "wrap", "dot", "clamp", "console.log"].concat(
  ["error", "goal", "holding", "limits", "names", "period", "A", "B"].map((name) => `rig.${name}`),
  ["abs", "sin", "cos", "sign", "sqrt", "min", "max", "PI"].map((name) => `Math.${name}`),
);

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.keyword, color: "var(--series3)" },
  { tag: [tags.number, tags.bool], color: "var(--series1)" },
  { tag: tags.string, color: "var(--series2)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--series0)" },
]);

const THEME = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)", color: "var(--text)" },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-1px" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.45" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { background: "var(--sunken)", color: "var(--muted)", border: "0" },
  ".cm-tooltip": { background: "var(--surface)", borderColor: "var(--control-border)" },
  ".faulty": { background: "var(--accent-soft)", boxShadow: "inset 3px 0 var(--danger)" },
});

/** @type {import("@codemirror/state").StateEffectType<number | undefined>} */
const blame = StateEffect.define();

/** The line at fault, until the next edit. */
const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { docChanged, effects, state }) {
    const effect = effects.find((one) => one.is(blame));
    if (!effect) return docChanged ? Decoration.none : marks;
    if (!effect.value) return Decoration.none;
    const { from } = state.doc.line(Math.min(effect.value, state.doc.lines));
    return Decoration.set(Decoration.line({ class: "faulty" }).range(from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Left to itself, Chromium would carry the selection's colour over in a style that the policy bars. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    if (inputType !== "insertText" || !data || state.selection.main.empty) return false;
    const typed = { userEvent: "input.type", scrollIntoView: true };
    view.dispatch(insertBracket(state, data) ?? state.update(state.replaceSelection(data), typed));
    return true;
  },
});

export class Editor {
  element = Object.assign(document.createElement("div"), { className: "editor" });
  #view;
  #extensions;

  /**
   * @param {{ edit: () => void, run: () => void }} listener
   * @param {AbortSignal} signal
   */
  constructor({ edit, run }, signal) {
    // Tab is left to move the focus, so that a keyboard is never trapped.
    this.#extensions = [
      keymap.of([
        { key: "Mod-Enter", run: () => (run(), true) },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      [lineNumbers(), history(), indentOnInput(), bracketMatching(), closeBrackets()],
      [javascript(), syntaxHighlighting(COLOURS), THEME, EditorView.lineWrapping, faultyLine],
      [autocompletion({ icons: false }), typeOverSelection],
      javascriptLanguage.data.of({ autocomplete: completeFromList(GLOBALS) }),
      EditorView.contentAttributes.of(() => ({
        "aria-label": translate("code"),
        tabindex: "0",
      })),
      EditorView.updateListener.of(({ docChanged }) => docChanged && edit()),
    ];
    const root = this.element.attachShadow({ mode: "open" });
    this.#view = new EditorView({ root, parent: root, extensions: this.#extensions });
    signal.addEventListener("abort", () => this.#view.destroy());
    signal.addEventListener(
      "abort",
      onLanguageChange(() => this.#view.dispatch({})),
    );
  }

  get code() {
    return this.#view.state.doc.toString();
  }

  /** @param {string} code Shown with no edit told, and nothing to undo. */
  open(code) {
    this.#view.setState(EditorState.create({ doc: code, extensions: this.#extensions }));
  }

  /** An edit, which can be undone. */
  replace(/** @type {string} */ insert, from = 0, to = this.#view.state.doc.length) {
    this.#view.dispatch({ changes: { from, to, insert }, annotations: isolateHistory.of("full") });
  }

  /** @param {number} [line] Is marked, and scrolled to within the editor alone. */
  blame(line) {
    const view = this.#view;
    view.dispatch({ effects: blame.of(line) });
    if (!line) return;
    const { top } = view.lineBlockAt(
      view.state.doc.line(Math.min(line, view.state.doc.lines)).from,
    );
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (top < scrollTop || top > scrollTop + 0.9 * clientHeight) {
      view.scrollDOM.scrollTop = top - clientHeight / 2;
    }
  }
}
