import { inflateSync } from "fflate";

/** @type {(message: string, cause?: unknown) => Error} Its code tells it from a file that is missing. */
const unsupported = (message, cause) =>
  Object.assign(new Error(message, { cause }), { code: "no-webassembly" });

/** @param {any} cause */
const refusal = (cause) =>
  unsupported(
    `Furiko's engine could not start: ${cause.message}. It needs WebAssembly with SIMD, ` +
      "and 'wasm-unsafe-eval' in the script-src of any content security policy.",
    cause,
  );

/** @param {string} bytes The binary, deflated and in base64. */
function binaryOf(bytes) {
  if (typeof WebAssembly !== "object") {
    throw unsupported("Furiko needs WebAssembly, which is missing or switched off here.");
  }
  const text = atob(bytes);
  return inflateSync(new Uint8Array(text.length).map((_, i) => text.charCodeAt(i)));
}

/**
 * Starts one of the modules that cpp/bindings defines.
 * @param {(settings: any) => Promise<unknown>} createModule
 * @param {string} bytes
 * @returns {Promise<any>}
 */
export async function instantiate(createModule, bytes) {
  const binary = binaryOf(bytes);
  return new Promise((resolve, reject) => {
    /** @param {Error} cause */
    const refuse = (cause) => reject(refusal(cause));
    createModule({
      /**
       * @param {WebAssembly.Imports} imports
       * @param {(instance: WebAssembly.Instance, module: WebAssembly.Module) => void} receive
       */
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(binary, imports)
          .then(({ instance, module }) => receive(instance, module))
          .catch(refuse);
      },
    }).then(resolve, refuse);
  });
}

/**
 * The same for a module that is linked to compile synchronously.
 * @param {(settings: any) => unknown} createModule
 * @param {string} bytes
 */
export function instantiateNow(createModule, bytes) {
  const wasmBinary = binaryOf(bytes);
  try {
    return createModule({ wasmBinary });
  } catch (cause) {
    throw refusal(cause);
  }
}
