// Runs a module scorer in QuickJS. It is JavaScript because a worker thread of Node loads it as it is.
import variant from '@jitl/quickjs-wasmfile-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant } from 'quickjs-emscripten-core';
import { LIMITS, TRAP } from './limits.js';

/** @typedef {import('./sandbox.js').Result} Result */

const PAGES_IN_A_MEGABYTE = 16;
const STACK_BYTES = 200_000;

/**
 * The bundle is run anew for each answer, without the globals that it made, so that no score depends on an earlier one.
 * A scorer that catches its use of something lacking still fails, or `catch { return 0 }` would score every answer 0.
 * A library may try such things while it loads.
 * @param {string} bundle
 */
const wrap = (bundle) => `(function (load) {
  for (const name of ['Date', 'WeakRef', 'FinalizationRegistry', 'performance']) delete globalThis[name];
  let lacked;
  const lack = (name) => { throw (lacked = new ReferenceError("'" + name + "' is not defined")); };
  const trap = new Proxy({}, { get: (_, name) => lack(name) });
  Math.random = () => lack('Math.random');
  globalThis.console = new Proxy({}, { get: () => () => {} });
  const { ownKeys, defineProperty, deleteProperty } = Reflect;
  for (const name of ownKeys(globalThis)) defineProperty(globalThis, name, { writable: false, configurable: false });
  const given = ownKeys(globalThis).length;
  const { parse, stringify } = JSON;
  const pack = (value) => {
    if (lacked) throw lacked;
    return stringify({ value }, (_, one) => typeof one === 'number' && !isFinite(one) ? String(one) : one);
  };
  return (input) => {
    const names = ownKeys(globalThis);
    if (names.length > given) for (const name of names) deleteProperty(globalThis, name);
    const score = load(trap);
    if (typeof score !== 'function') throw new TypeError('the export is not a function');
    lacked = undefined;
    const value = score(parse(input));
    return value instanceof Promise ? value.then(pack) : pack(value);
  };
})(function (${TRAP}) {
${bundle}
return scorer.default;
})`;

/** @param {unknown} error @returns {Result} */
function describe(error) {
  const { name = 'Error', message = JSON.stringify(error) } = Object(error);
  if (error === null || /out of memory|string too long/.test(message))
    return { failed: `needed more than the sandbox's ${LIMITS.megabytes} MB of memory` };
  const lacking = name === 'ReferenceError' && /^'?([\w$.]+)'? is not defined/.exec(message)?.[1];
  if (lacking) return { failed: `used ${lacking}, which the sandbox lacks` };
  return { failed: `threw ${name}: ${String(message).slice(0, 300)}` };
}

/**
 * Gives the function that scores one input, in JSON. After a failure the engine is not to be used again.
 * @param {import('./sandbox.js').Job} job
 * @param {ArrayBuffer} [wasmBinary]
 * @returns {Promise<(input: string) => Result>}
 */
async function start({ bundle, room }, wasmBinary) {
  // QuickJS's own limit on memory overlooks typed arrays.
  const wasmMemory = new WebAssembly.Memory({
    initial: 16 * PAGES_IN_A_MEGABYTE,
    maximum: room * LIMITS.megabytes * PAGES_IN_A_MEGABYTE,
  });
  const quickjs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory, wasmBinary }));
  const runtime = quickjs.newRuntime();
  let ticks = 0;
  const isSpent = () => ticks > room * LIMITS.ticks;
  runtime.setMaxStackSize(room * STACK_BYTES);
  runtime.setInterruptHandler(() => ++ticks > 0 && isSpent());
  const context = runtime.newContext();
  const loaded = context.evalCode(wrap(bundle), 'scorer.js', { type: 'global' });

  /** @param {string} input @returns {Result} */
  function call(input) {
    if (loaded.error) return describe(context.dump(loaded.error));
    const called = context
      .newString(input)
      .consume((text) => context.callFunction(loaded.value, context.undefined, text));
    if (called.error) return describe(context.dump(called.error));
    runtime.executePendingJobs();
    const state = context.getPromiseState(called.value);
    if (state.type === 'pending') return { failed: 'waits for something that never comes' };
    if (state.type === 'rejected') return describe(context.dump(state.error));
    const text = context.getString(state.value);
    if (!state.notAPromise) state.value.dispose();
    called.value.dispose();
    return { value: JSON.parse(text).value };
  }

  return (input) => {
    ticks = 0;
    try {
      const result = call(input);
      return isSpent() ? { failed: 'did not finish within its budget of steps, so it may loop' } : result;
    } catch (error) {
      return { failed: `broke the sandbox: ${error}` };
    }
  };
}

/**
 * Makes a worker's handler of messages. It answers each input in turn, and stops at a failure.
 * @param {(result: Result) => void} send
 * @param {ArrayBuffer} [wasmBinary]
 * @returns {(job: import('./sandbox.js').Job) => Promise<void>}
 */
export function serve(send, wasmBinary) {
  /** @type {((input: string) => Result) | undefined} */
  let score;
  return async (job) => {
    score ??= await start(job, wasmBinary);
    for (const input of job.inputs) {
      const result = score(input);
      send(result);
      if (!('value' in result)) return;
    }
  };
}
