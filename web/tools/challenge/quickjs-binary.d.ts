declare module "@jitl/quickjs-wasmfile-release-sync/wasm" {
  /** In base64, and metered: see scripts/build/interpreter.js. */
  const binary: string;
  export default binary;
}
