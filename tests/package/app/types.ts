// Only type-checked. Each expected error shows that a declaration is not `any`.
import "furiko";
import { photoFov } from "furiko/camera";
import { loadEngine } from "furiko/engine";
import { importRig } from "furiko/import";

const scene = document.querySelector("furiko-scene")!;
export const left: number = scene.project([0, 0, 1]).x;
// @ts-expect-error A pixel has no z.
scene.project([0, 0, 1]).z;
scene.addEventListener("poke", (event) => event.detail.link?.toFixed());
scene.addEventListener("error", (event) => event.detail.message.trim());
scene.addEventListener("click", (event) => event.clientX);
scene.control = (measurement, time) => [measurement[0] * time];
// @ts-expect-error Inputs are numbers.
scene.control = () => ["1"];
scene.rigFile = { version: 1, bodies: [] };

const simulation = (await loadEngine()).createSimulation({ rig: "twin-rotary" });
// @ts-expect-error Steps are a number.
simulation.advance("ten");
// @ts-expect-error The size is needed.
await photoFov(new Uint8Array());

const description = await importRig("rig.urdf", { "rig.urdf": "" }, { motors: { elbow: 1 } });
export const limit: number = description.motors[0].limit;
// @ts-expect-error A limit is a number.
await importRig("rig.urdf", {}, { motors: { elbow: "1" } });
