/** What a module scorer may use for one answer. */
export const LIMITS = {
  /** QuickJS ticks once in about 10,000 loop turns and calls, and alike on every machine. */
  ticks: 5000,
  megabytes: 128,
  /** A built-in can run long within one tick. This limit is the clock's, so it proves nothing. */
  seconds: 30,
};

/** A bundle reaches each of LACKING through this name, so that the sandbox sees a use that the scorer catches. */
export const TRAP = 'sandboxLacks';

/** Globals that a scorer might expect, and that would let it see the host, the clock or chance. */
export const LACKING = [
  ...['Date', 'Math.random', 'WeakRef', 'FinalizationRegistry', 'performance', 'crypto', 'Intl'],
  ...['setTimeout', 'setInterval', 'fetch', 'process', 'Buffer', 'WebAssembly', 'window', 'document'],
  ...['TextEncoder', 'TextDecoder', 'URL', 'structuredClone', 'atob', 'btoa'],
  ...['URLSearchParams', 'Blob', 'queueMicrotask', 'setImmediate'],
];
