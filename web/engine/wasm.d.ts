// What scripts/build/engine.js makes of each module in cpp/bindings.

/** The WebAssembly binary, as web/engine/instantiate.js reads it. */
export const bytes: string;

export default function createModule(settings: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): void;
}): Promise<unknown>;
