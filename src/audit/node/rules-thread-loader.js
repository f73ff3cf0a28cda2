// Where tercet runs from its source, a new thread needs a loader of its own.
import { tsImport } from 'tsx/esm/api';

await tsImport('./rules-thread.ts', { parentURL: import.meta.url, tsconfig: false });
