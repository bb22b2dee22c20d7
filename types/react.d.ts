// `import "furiko/react"` defines the element, and makes its tag known to React's JSX.
import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { AttributeName } from "./attribute-names.js";
import type { FurikoEventMap, FurikoScene } from "./index.js";

export * from "./index.js";

type SceneAttributes = { [Name in AttributeName]?: string | number | boolean };

/** React 19 attaches `onpoke` and its like as listeners. */
type Listeners = {
  [Type in keyof FurikoEventMap as `on${Type}`]?: (event: FurikoEventMap[Type]) => void;
};

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "furiko-scene": DetailedHTMLProps<HTMLAttributes<FurikoScene>, FurikoScene> &
        SceneAttributes &
        Partial<Pick<FurikoScene, "rigFile" | "recordingFile" | "control">> &
        Listeners;
    }
  }
}
