// Adopted, not inline, so that a strict Content-Security-Policy allows them. Nothing that lasts is
// positioned, transformed, clipped by a path or translucent as a whole: see layout.js.
import { ACCENT } from "./palette.js";

const SCENE = /* css */ `
:host { display: block; overflow: hidden; }
:host([hidden]), [hidden] { display: none !important; }
::slotted(img) { display: inline-block; max-width: 100%; height: auto; }
.covered::slotted(*) { visibility: hidden !important; }
.ui {
  all: initial; direction: ltr; color: inherit; color-scheme: inherit; pointer-events: inherit;
  interactivity: inherit; font: 500 13px/1.35 system-ui, sans-serif; -webkit-locale: inherit;
  visibility: hidden; overflow: hidden; border-radius: inherit; contain: size;
}
.ui.running { visibility: inherit; }
.ui, .stage, .pause { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); }
.ui, .ui > *, .stage > *, .pause::before, .pause::after { grid-area: 1 / 1; }
.stage {
  outline: none; cursor: pointer; touch-action: pan-y pinch-zoom;
  user-select: none; -webkit-user-select: none; -webkit-touch-callout: none;
  -webkit-tap-highlight-color: transparent;
}
.stage[data-cursor="grab"] { cursor: grab; }
.stage[data-cursor="grabbing"] { cursor: grabbing; }
.stage > *, .ring, .hint, .caption, .unseen { pointer-events: none; }
canvas, img { width: 100%; height: 100%; }
img { object-fit: cover; }
.keys .ring, .stage:focus-visible ~ .ring { box-shadow: inset 0 0 0 3px ${ACCENT}, inset 0 0 0 5px #111; }
.ripple {
  position: relative; width: 56px; height: 56px; margin: -28px; box-sizing: border-box;
  border-radius: 50%; opacity: 0;
  border: 3px solid ${ACCENT}; box-shadow: 0 0 0 1.5px #fffc, inset 0 0 0 1.5px #fffc;
}
.hint, .caption, .failure, .pause::before {
  background: #16181cd0; color: #fff; box-shadow: 0 0 0 1px #fff3;
}
.hint, .caption { place-self: start; margin: 12px; padding: 6px 12px; border-radius: 15px; }
.hint { transition: opacity 0.6s, visibility 0.6s; }
.hint:not(.high) { align-self: end; margin-right: 56px; }
.caption:not([hidden]) ~ .high { margin-top: calc(var(--caption) + 18px); }
.used:not(.keys) .hint { opacity: 0; visibility: hidden; }
.caption { font-variant-numeric: tabular-nums; }
button { font: inherit; color: #fff; cursor: pointer; }
button:focus-visible { outline: 3px solid ${ACCENT}; outline-offset: -3px; }
.pause {
  place-self: end; margin: 6px; width: 44px; height: 44px; padding: 0; border: 0;
  border-radius: 50%; background: none;
}
.pause::before, .pause::after { content: ""; place-self: center; }
.pause::before { width: 32px; height: 32px; border-radius: 50%; }
.pause::after {
  width: 4px; height: 12px; border: solid #fff; border-width: 0 3px; forced-color-adjust: none;
}
.paused .pause::after {
  width: 0; height: 0; margin-left: 3px; border-color: #0000 #fff; border-width: 7px 0 7px 11px;
}
.failure {
  place-self: center; padding: 12px 16px; box-sizing: border-box; background: #16181c;
  width: min(28em, 92%); max-height: 100%; border-radius: 10px;
  display: grid; grid-template-rows: minmax(0, 1fr) auto; gap: 10px; justify-items: start;
}
.failure p { margin: 0; overflow: auto; overflow-wrap: anywhere; }
.reset { min-height: 44px; padding: 0 20px; border: 1px solid; border-radius: 8px; background: none; }
.small { font-size: 11px; }
.small .caption { margin: 2px; padding: 1px 6px; }
.small .pause { margin: 0; width: 24px; height: 24px; }
.small .pause::before { width: 18px; height: 18px; }
.small .pause::after { width: 2px; height: 8px; border-width: 0 2px; }
.small.paused .pause::after { width: 0; height: 0; margin-left: 2px; border-width: 4px 0 4px 7px; }
.pause.left { justify-self: start; }
.small .failure { width: 100%; padding: 2px 6px; gap: 2px; }
.small .reset { min-height: 24px; padding: 0 8px; }
.unseen { width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.probes span { transition: color 1ms; forced-color-adjust: none; }
.print { display: none; }
@media (forced-colors: active) {
  .stage:focus-visible ~ .ring { outline: 3px solid; outline-offset: -3px; }
  .pause::before { forced-color-adjust: none; }
  .probes { color: CanvasText; }
}
@media print {
  :host { break-inside: avoid; }
  .hint, .pause, .ring, .printing > * { display: none; }
  .printing > .print { display: block; }
}
`;

/** @type {WeakMap<Document, CSSStyleSheet>} */
const sheets = new WeakMap();

/**
 * A sheet belongs to one document, and is shared by all scenes in it.
 * @param {Document} owner
 */
export function sharedSheet(owner) {
  let sheet = sheets.get(owner);
  if (!sheet) {
    sheets.set(owner, (sheet = new (owner.defaultView ?? window).CSSStyleSheet()));
    sheet.replaceSync(SCENE);
  }
  return sheet;
}
