declare module '@jitl/quickjs-wasmfile-release-sync/wasm' {
  /** esbuild's `binary` loader. */
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
