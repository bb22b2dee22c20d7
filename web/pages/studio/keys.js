/** Whether a key or a paste is meant for a text field or a dialog. @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches("input[type=text], textarea, dialog *");

/** @param {import("./studio.js").Studio} studio */
export function acceptUndoKeys(studio) {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping(event)) return;
    if (key === "z") studio.travel(event.shiftKey ? "redo" : "undo");
    else if (key === "y" && event.ctrlKey) studio.travel("redo");
  });
}
