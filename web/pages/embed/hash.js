// What the hash of embed.html asks for: attributes of the element, or the options of pendsim,
// Ichiro Maruta's simulator of the same rig, whose iframes keep working at a new address.

/** Degrees, and metres from the arm's centre. */
const PENDSIM_DEFAULTS = { fov: 35, hfov: 35, x: 0.5, y: -2.6, z: 0.3, ax: 0, ay: 0, az: 0 };

/** @typedef {keyof typeof PENDSIM_DEFAULTS} PendsimOption */

/**
 * @typedef {object} Request
 * @property {Record<string, string>} attributes
 * @property {Record<string, string>} styles The element's CSS custom properties.
 * @property {typeof PENDSIM_DEFAULTS | null} pendsim The camera, where pendsim's rules hold.
 * @property {string | null} lang
 * @property {string[]} problems
 */

/**
 * @param {string} hash With or without its "#".
 * @param {readonly string[]} attributeNames The element's; nothing else is ever set on it.
 * @returns {Request}
 */
export function readHash(hash, attributeNames) {
  const options = new URLSearchParams(hash.replace(/^#/, ""));
  /** @type {Request} */
  const request = {
    attributes: {},
    styles: {},
    pendsim: null,
    lang: options.get("lang"),
    problems: [],
  };
  let placesCamera = false;
  for (const [name, value] of options) {
    if (attributeNames.includes(name)) request.attributes[name] = value;
    else if (/^--furiko-[a-z\d-]+$/.test(name)) request.styles[name] = value;
    else if (Object.hasOwn(PENDSIM_DEFAULTS, name)) placesCamera = true;
    else if (name !== "lang") request.problems.push(`"${name}" is not an option, and is ignored.`);
  }

  if (placesCamera || Object.keys(request.attributes).every((name) => name === "fov")) {
    delete request.attributes.fov;
    request.pendsim = { ...PENDSIM_DEFAULTS };
    for (const name of /** @type {PendsimOption[]} */ (Object.keys(PENDSIM_DEFAULTS))) {
      const text = options.get(name);
      if (text === null) continue;
      const value = Number.parseFloat(text);
      if (Number.isFinite(value)) request.pendsim[name] = value;
      else request.problems.push(`${name} is "${text}", not a number; using its default.`);
    }
  }
  return request;
}

/**
 * pendsim's camera as attributes.
 * @param {typeof PENDSIM_DEFAULTS} camera
 * @param {number} armHeight Of the arm's centre above the floor, m.
 */
export function pendsimAttributes({ fov, hfov, x, y, z, ax, ay, az }, armHeight) {
  return {
    fov: String(fov),
    "min-horizontal-fov": String(hfov),
    "camera-position": `${x} ${y} ${z + armHeight}`,
    "camera-target": `${ax} ${ay} ${az + armHeight}`,
  };
}
