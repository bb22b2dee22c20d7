import { byId } from "../common/make.js";

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * Shows each `data-for-NAME="a b"` below `root` only while `value` is one of its words.
 * @param {Element} root
 * @param {string} name
 * @param {string} value
 */
export function showFor(root, name, value) {
  for (const element of root.querySelectorAll(`[data-for-${name}]`)) {
    const values = String(element.getAttribute(`data-for-${name}`)).split(" ");
    element.toggleAttribute("hidden", !values.includes(value));
  }
}

/** Whether a key or a paste is meant for a text field or a dialog. @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches("input[type=text], textarea, dialog *");
