// What JSDoc cannot say. The build copies this folder's declarations beside the generated ones.
import type { FurikoScene, StampedGesture } from "./web/element/index.js";

export * from "./web/element/index.js";

export interface FurikoEventMap {
  load: CustomEvent<null>;
  error: CustomEvent<{ message: string }>;
  poke: CustomEvent<Extract<StampedGesture, { type: "poke" }>>;
  gesture: CustomEvent<StampedGesture>;
  modechange: CustomEvent<{ mode: string; previous: string }>;
  frame: CustomEvent<null>;
  reset: CustomEvent<null>;
}

type AllEvents = FurikoEventMap & Omit<HTMLElementEventMap, keyof FurikoEventMap>;

type Listen<Options> = <Type extends keyof AllEvents>(
  type: Type,
  listener: (this: FurikoScene, event: AllEvents[Type]) => unknown,
  options?: boolean | Options,
) => void;

declare module "./web/element/scene-element.js" {
  interface FurikoScene {
    addEventListener: Listen<AddEventListenerOptions> & HTMLElement["addEventListener"];
    removeEventListener: Listen<EventListenerOptions> & HTMLElement["removeEventListener"];
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "furiko-scene": FurikoScene;
  }
}
