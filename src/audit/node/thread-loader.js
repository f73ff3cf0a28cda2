// Where tercet runs from its source, a new thread needs a loader of its own.
import { workerData } from 'node:worker_threads';
import { tsImport } from 'tsx/esm/api';

await tsImport(`./${workerData.entry}.ts`, { parentURL: import.meta.url, tsconfig: false });
