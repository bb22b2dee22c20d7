// The catalogue. A rig is its folder, and its line here.
export { default as acrobot } from "./acrobot/entry.js";
export { default as cartPole } from "./cart-pole/entry.js";
export { default as crane } from "./crane/entry.js";
export { default as doubleCartPole } from "./double-cart-pole/entry.js";
export { default as doublePendulum } from "./double-pendulum/entry.js";
export { default as furuta } from "./furuta/entry.js";
export { default as orbit } from "./orbit/entry.js";
export { default as pendubot } from "./pendubot/entry.js";
export { default as quadrupleCartPole } from "./quadruple-cart-pole/entry.js";
export { default as reactionWheel } from "./reaction-wheel/entry.js";
export { default as tripleCartPole } from "./triple-cart-pole/entry.js";
export { default as twinRotary } from "./twin-rotary/entry.js";
export { default as twoWheeler } from "./two-wheeler/entry.js";
