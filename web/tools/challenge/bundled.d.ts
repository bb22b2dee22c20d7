declare module "@jitl/quickjs-wasmfile-release-sync/wasm" {
  /** In base64, and metered: see scripts/build/interpreter.js. */
  const binary: string;
  export default binary;
}

declare module "*?script" {
  /** A module and all that it imports, as a script whose value is its exports. */
  const script: string;
  export default script;
}
