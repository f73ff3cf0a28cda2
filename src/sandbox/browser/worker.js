import wasm from '@jitl/quickjs-wasmfile-release-sync/wasm';
import { serve } from '../engine.js';

const take = serve((result) => postMessage(result), wasm.buffer);
addEventListener('message', ({ data }) => take(data).catch(reportError));
