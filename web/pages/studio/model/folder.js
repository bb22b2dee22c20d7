// The address that the zip's folder has on the user's site.

/** Each kind of mistake, by what gives it away. The first that matches counts. */
const MISTAKES = {
  "on-disk": /\\|^([a-z]:|file:|~\/|\/(Users|Volumes)\/)/i,
  "no-scheme":
    /^(www\.[^/]+|([\p{L}\d-]+\.)+(?!(html?|php)(\/|$))\p{L}{2,}|\d+(\.\d+){3}|localhost)(:\d+)?(\/|$)/iu,
  "bad-scheme": /^(?!https?:\/\/[^/\s]+(\/|$))([a-z][a-z\d+.-]*:|https?\/\/)/i,
  "not-a-folder": /[?#]|\.(html?|php|zip)$/i,
  characters: /["<>|“”：／．]/,
};
export const FOLDER_MISTAKES = Object.keys(MISTAKES);

/**
 * Why a page could not find the folder at this address, if it could not.
 * @param {string} address
 */
export const mistakeIn = (address) =>
  Object.entries(MISTAKES).find(([, pattern]) => pattern.test(address.trim()))?.[0];
