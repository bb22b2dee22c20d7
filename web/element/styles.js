// Adopted, not inline, so that a strict Content-Security-Policy allows them.
import { ACCENT } from "./palette.js";

const SCENE = /* css */ `
:host { display: block; position: relative; overflow: hidden; }
:host([hidden]), [hidden] { display: none !important; }
::slotted(img) { max-width: 100%; height: auto; }
.running::slotted(*) { visibility: hidden !important; }
.sizer { display: block; width: 100%; height: auto; max-height: 100%; }
.ui {
  position: absolute; inset: 0; visibility: hidden; overflow: hidden; border-radius: inherit;
  font: 500 13px/1.35 system-ui, sans-serif; letter-spacing: normal; text-align: start;
  text-indent: 0; text-transform: none; white-space: normal; container-type: size;
}
.running ~ .ui { visibility: inherit; }
.stage {
  position: absolute; inset: 0; outline: none; cursor: pointer; touch-action: pan-y pinch-zoom;
  user-select: none; -webkit-user-select: none; -webkit-touch-callout: none;
  -webkit-tap-highlight-color: transparent;
}
.stage[data-cursor="grab"] { cursor: grab; }
.stage[data-cursor="grabbing"] { cursor: grabbing; }
.stage > *, .ring { position: absolute; pointer-events: none; }
canvas, .ring { inset: 0; width: 100%; height: 100%; }
.keys .ring, .stage:focus-visible ~ .ring { box-shadow: inset 0 0 0 3px ${ACCENT}, inset 0 0 0 5px #111; }
.ripple {
  width: 56px; height: 56px; margin: -28px; box-sizing: border-box; border-radius: 50%; opacity: 0;
  border: 3px solid ${ACCENT}; box-shadow: 0 0 0 1.5px #fffc, inset 0 0 0 1.5px #fffc;
}
.hint, .caption, .failure, .pause::before {
  background: #16181cd0; color: #fff; box-shadow: 0 0 0 1px #fff3;
}
.hint, .caption {
  position: absolute; left: 12px; margin: 0; padding: 6px 12px; border-radius: 15px;
  max-width: calc(100% - 92px); pointer-events: none;
}
.hint { bottom: 13px; transition: opacity 0.6s, visibility 0.6s; }
.used:not(.keys) .hint { opacity: 0; visibility: hidden; }
.caption { top: 12px; max-width: calc(100% - 48px); font-variant-numeric: tabular-nums; }
button { font: inherit; color: #fff; cursor: pointer; }
button:focus-visible { outline: 3px solid ${ACCENT}; outline-offset: -3px; }
.pause {
  position: absolute; right: 6px; bottom: 6px; width: 44px; height: 44px; padding: 0; border: 0;
  border-radius: 50%; background: none;
}
.pause::before, .pause::after { content: ""; position: absolute; }
.pause::before { inset: 6px; border-radius: 50%; }
.pause::after {
  inset: 16px 17px; background: #fff; forced-color-adjust: none;
  clip-path: polygon(0 0, 35% 0, 35% 100%, 65% 100%, 65% 0, 100% 0, 100% 100%, 0 100%);
}
.paused .pause::after { inset: 15px 15px 15px 18px; clip-path: polygon(0 0, 100% 50%, 0 100%); }
.failure {
  position: absolute; inset: 0; margin: auto; padding: 12px 16px; box-sizing: border-box;
  width: min(28em, 92%); height: fit-content; max-height: 100%; overflow: auto; border-radius: 10px;
}
.failure { background: #16181c; }
.failure p { margin: 0 0 10px; }
.reset { min-height: 44px; padding: 0 20px; border: 1px solid; border-radius: 8px; background: none; }
.unseen { position: absolute; top: 0; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.probes span { transition: color 1ms; forced-color-adjust: none; }
@container (max-width: 240px) or (max-height: 130px) { .hint { display: none; } }
@media (forced-colors: active) { .stage:focus-visible ~ .ring { outline: 3px solid; outline-offset: -3px; } }
`;

const SHEETS = { scene: SCENE, snug: ":host { width: fit-content; }" };

/** @type {WeakMap<Document, Record<string, CSSStyleSheet>>} */
const made = new WeakMap();

/**
 * A sheet belongs to one document, and is shared by all scenes in it.
 * @param {Document} owner
 * @param {keyof typeof SHEETS} name
 */
export function styleSheet(owner, name) {
  const sheets = made.get(owner) ?? {};
  made.set(owner, sheets);
  if (!sheets[name]) {
    sheets[name] = new (owner.defaultView ?? window).CSSStyleSheet();
    sheets[name].replaceSync(SHEETS[name]);
  }
  return sheets[name];
}
