// `furiko/text`: reads the text files that people save and edit.
export { parseJson } from "../../engine/json.js";
export { decodeText } from "../../engine/text.js";
