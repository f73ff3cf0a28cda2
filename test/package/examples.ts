import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/needs.js';

const manual = readFileSync(join(ROOT, 'docs/api.md'), 'utf8');
const block = (language) => new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, 's').exec(manual)[1];

/** The manual's examples, and a strict project around them, as a user's files. */
export const USER_FILES = {
  'release.mjs': block('js'),
  'release.mts': block('js'),
  'arm.mts': block('ts'),
  'wrong.mts': `import { type ArmFunction, grade } from 'tercet';
// @ts-expect-error An arm never sees the reference.
export const peek: ArmFunction = ({ reference }) => reference;
// @ts-expect-error A response is needed.
grade({ reference: 'Oslo' });
`,
  'tsconfig.json': JSON.stringify({
    include: ['*.mts'],
    compilerOptions: {
      module: 'NodeNext',
      target: 'ES2022',
      types: [],
      noEmit: true,
      skipLibCheck: false,
      strict: true,
      exactOptionalPropertyTypes: true,
      noUncheckedIndexedAccess: true,
    },
  }),
};

export const TSC = join(ROOT, 'node_modules/typescript/bin/tsc');
export const EXAMPLE_OUTPUT = /\nfinder\.invented \d+ of \d+\nThe audit passed\.\ncorrect\n$/;
