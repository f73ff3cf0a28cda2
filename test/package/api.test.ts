import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import * as api from '../../src/index.js';
import { ROOT } from '../support/needs.js';
import { workspace } from '../support/workspace.js';
import { EXAMPLE_OUTPUT, TSC, USER_FILES } from './examples.js';

const project = workspace(USER_FILES);
mkdirSync(project.path('node_modules'));
symlinkSync(ROOT, project.path('node_modules/tercet'), 'junction');
const node = (...args) => spawnSync(process.execPath, args, { cwd: project.root, encoding: 'utf8' });

describe('the API', () => {
  it('exports what it declares, and nothing else', () => {
    const declared = readFileSync(join(ROOT, 'api/index.d.ts'), 'utf8').matchAll(
      /^export (?:function|class) (\w+)/gm,
    );
    const names = [...declared].map(([, name]) => name).sort();
    expect(names).toEqual(['TercetError', 'audit', 'gate', 'grade', 'loadStudy', 'publish', 'run']);
    expect(Object.keys(api).sort()).toEqual(names);
    expect(
      node('-e', "import('tercet').then((api) => console.log(Object.keys(api).join()))").stdout.trim(),
    ).toBe(names.join());
  });

  it("runs the manual's example in plain Node, and prints nothing of its own", async () => {
    await project.tercet('init');
    expect(node('release.mjs')).toMatchObject({
      status: 0,
      stderr: '',
      stdout: expect.stringMatching(EXAMPLE_OUTPUT),
    });
  });

  it('has types that check in a strict project, and catch its mistakes', () => {
    expect(node(TSC)).toMatchObject({ status: 0, stdout: '' });
  });

  it('gives a void run and a site that cannot publish as results', async () => {
    const { root } = workspace({ 'content/s/arm.js': "export default () => '';" }).study('s', {
      arms: { silent: { kind: 'module', module: 'arm.js', minMsPerRow: 0 } },
    });
    expect(await api.run({ root })).toMatchObject([
      { id: 'silent-1', status: 'void', failed: ['no-blanks'] },
    ]);
    expect(await api.gate({ root })).toMatchObject({ studies: [{ id: 's', published: false }] });
    expect(await api.publish({ root })).toBeNull();
  });

  it('throws a TercetError for bad input', async () => {
    await expect(api.loadStudy('none', { root: workspace().root })).rejects.toBeInstanceOf(api.TercetError);
    expect(() => api.grade({ reference: '', response: 'Oslo' })).toThrow(api.TercetError);
    expect(() => api.grade({ reference: 42, response: '42' })).toThrow(api.TercetError);
  });
});
