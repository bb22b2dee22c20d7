import { importRig } from "furiko/import";
import "furiko/react";
import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";

function App() {
  const [pokes, setPokes] = useState(0);
  const [paused, setPaused] = useState(true);
  return (
    <>
      <furiko-scene
        fov={40}
        idle="hold"
        paused={paused}
        onpoke={() => setPokes((count) => count + 1)}
      />
      <output>{pokes}</output>
      <button onClick={() => setPaused(!paused)}>Pause</button>
    </>
  );
}

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);

Object.assign(window, { importModel: importRig });
