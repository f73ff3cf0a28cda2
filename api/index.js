import { register } from 'tsx/esm/api';

// Under a namespace, the loader compiles tercet's own files and the study's modules, and none of the caller's.
const loader = register({ namespace: 'tercet', tsconfig: false });

export const { audit, gate, grade, loadStudy, publish, run, TercetError } = await loader.import(
  '../src/index.ts',
  import.meta.url,
);
