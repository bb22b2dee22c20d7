// The element, filling a page for an iframe. The address's hash sets it up.
import "furiko";
import { loadEngine } from "furiko/engine";
import { pendsimAttributes, readHash } from "./hash.js";

/** Metres by which the arm lies below the rods' axles. */
const AXLE_ABOVE_ARM = 0.05;

/** @param {string} message */
const warn = (message) => console.warn(`Furiko's embed.html: ${message}`);

/** Of the default rig, whose arm's centre is pendsim's origin. */
async function measureArmHeight() {
  const simulation = (await loadEngine()).createSimulation({ controller: "none" });
  const { axleHeight } = simulation.geometry;
  simulation.dispose();
  return axleHeight - AXLE_ABOVE_ARM;
}

const { observedAttributes } = /** @type {{ observedAttributes?: string[] }} */ (
  customElements.get("furiko-scene")
);

async function show() {
  const { hash } = location;
  const request = readHash(hash, observedAttributes ?? []);
  // If the engine cannot load, the element says so itself.
  const armHeight = request.pendsim ? await measureArmHeight().catch(() => 0) : 0;
  if (hash !== location.hash) return;
  request.problems.forEach(warn);
  document.documentElement.lang = request.lang || navigator.language;

  const scene = document.createElement("furiko-scene");
  const camera = request.pendsim && pendsimAttributes(request.pendsim, armHeight);
  for (const [name, value] of Object.entries({ ...camera, ...request.attributes })) {
    scene.setAttribute(name, value);
  }
  for (const [name, value] of Object.entries(request.styles)) scene.style.setProperty(name, value);
  // What shows until it runs.
  const { photo } = request.attributes;
  if (photo) scene.append(Object.assign(new Image(), { src: photo, alt: "" }));

  document.querySelector("furiko-scene, figure")?.remove();
  document.querySelector("main")?.append(scene);
}

addEventListener("hashchange", show);
await show();
