import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { ROOT } from './support/needs.js';

const PURE = ['digest', 'schema', 'ledger', 'sealed', 'editions', 'grading', 'claims', 'sandbox', 'audit'];
const LAYERS = [
  ...PURE,
  'dataset',
  'store',
  'net',
  'sandbox/node',
  'audit/node',
  'arms',
  'scorers',
  'run',
  'exchange',
  'prose',
  'release',
  'site',
  'review',
  'cli',
];
const IMPURE = /^(process|Buffer|fetch|Math\.random|Date\.now|performance\.now|new Date\(\)|Date\(\))$/;

/** `path` is from src/. */
function faultsIn(path, text) {
  const layerOf = (file) =>
    file.includes('/') ? LAYERS.findLastIndex((folder) => file.startsWith(`${folder}/`)) : LAYERS.length;
  const layer = layerOf(path);
  if (layer < 0) return [`${path} is in no known folder`];
  const faults = [];
  const report = (offset, what) => faults.push(`${path}:${text.slice(0, offset).split('\n').length} ${what}`);
  for (const { fileName, pos } of ts.preProcessFile(text, true, true).importedFiles) {
    const isLater = fileName.startsWith('.') && layerOf(posix.join(posix.dirname(path), fileName)) > layer;
    if (isLater || (layer < PURE.length && fileName.startsWith('node:'))) report(pos, `imports ${fileName}`);
  }
  const visit = (node) => {
    const isName = node.parent?.name === node;
    if (!isName && node.getWidth() < 20 && IMPURE.test(node.getText()))
      report(node.getStart(), `uses ${node.getText()}`);
    else ts.forEachChild(node, visit);
  };
  if (layer < PURE.length) visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true));
  return faults;
}

describe('the layers', () => {
  it('import only from earlier folders, and the first nine are pure', () => {
    const paths = readdirSync(join(ROOT, 'src'), { recursive: true }).filter((path) =>
      /\.(ts|js|astro)$/.test(path),
    );
    expect(paths.length).toBeGreaterThan(100);
    const read = (path) => readFileSync(join(ROOT, 'src', path), 'utf8');
    expect(paths.flatMap((path) => faultsIn(path.replaceAll('\\', '/'), read(path)))).toEqual([]);
  });

  it('are seen to be broken by a bad sample', () => {
    const sample = [
      "import type { Plan } from '../run/plan.js';",
      "export { readFileSync } from 'node:fs';",
      "await import('../cli/main.js');",
      'const now = [Date.now(), process.env, new Date(0)];',
    ];
    expect(faultsIn('schema/bad.ts', sample.join('\n'))).toEqual([
      'schema/bad.ts:1 imports ../run/plan.js',
      'schema/bad.ts:2 imports node:fs',
      'schema/bad.ts:3 imports ../cli/main.js',
      'schema/bad.ts:4 uses Date.now',
      'schema/bad.ts:4 uses process',
    ]);
  });
});
