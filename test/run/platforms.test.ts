import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { planLaunch } from '../../src/arms/program/launch.js';
import { killTree } from '../../src/arms/program/process-tree.js';
import { quoteWord } from '../../src/arms/shell.js';
import { ROOT } from '../support/needs.js';
import { workspace } from '../support/workspace.js';

// These show what tercet chooses where the platform is called win32. No Windows runs what it chose.
describe('on Windows', () => {
  const { platform } = process;
  const names = ['bin/npx', 'bin/npx.cmd', 'bin/python.exe', 'other/tool.exe', 's/arm.py', 's/go.bat'];
  const space = workspace(Object.fromEntries(names.map((name) => [name, ''])));
  const plan = (program) => planLaunch(program, space.path('s'), 'study.yaml').launch;

  beforeEach(() => {
    Object.defineProperty(process, 'platform', { value: 'win32' });
    vi.stubEnv('PATH', undefined);
    vi.stubEnv('Path', `${space.path('none')};"${space.path('bin')}"`);
  });
  afterEach(() => {
    Object.defineProperty(process, 'platform', { value: platform });
    vi.unstubAllEnvs();
  });

  it.each([
    ['npx tool', 'bin/npx.cmd', ['tool']],
    ['python.exe arm.py', 'bin/python.exe', ['arm.py']],
    ['arm.py', 'bin/python.exe', ['arm.py']],
    ['go data\\a(1).txt', 's/go.bat', ['data\\a(1).txt']],
  ])('`%s` starts %s, found through Path', (command, file, args) => {
    expect(plan({ command })).toMatchObject({ file: space.path(file), args, shell: false });
  });

  it("an arm's PATH replaces Path", () => {
    const { file, env } = plan({ command: 'tool', env: { PATH: space.path('other') } });
    expect([file, Object.keys(env).filter((name) => /^path$/i.test(name))]).toEqual([
      space.path('other/tool.exe'),
      ['Path'],
    ]);
  });

  it('a line with a pipe goes to cmd.exe, and its arguments are quoted for it', () => {
    expect(plan({ command: 'a | b', args: ['x & y'] })).toMatchObject({ file: 'a | b "x & y"', shell: true });
    expect(['a\\b', 'my dir\\', 'say "a"', '%HOME%', ''].map(quoteWord)).toEqual([
      'a\\b',
      '"my dir\\\\"',
      '"say ""a"""',
      '"%%cd:~,%HOME%%cd:~,%"',
      '""',
    ]);
  });

  it('taskkill is given the whole tree, and never a process that has ended', async () => {
    space.write('System32/taskkill.exe', `#!/bin/sh\necho "$@" >> '${space.path('killed')}'\n`);
    chmodSync(space.path('System32/taskkill.exe'), 0o755);
    vi.stubEnv('SystemRoot', space.root);
    const child = spawn('/bin/cat');
    killTree(child);
    await once(child, 'close');
    killTree(child);
    expect(space.read('killed')).toBe(`/pid ${child.pid} /t /f\n`);
  });
});

const node26 = [process.env.TERCET_NEWEST_NODE, process.execPath].find(
  (node) => node && Number.parseInt(spawnSync(node, ['-p', 'process.versions.node']).stdout, 10) >= 26,
);

describe.skipIf(!node26)('on Node 26', () => {
  it('a module is loaded by its own syntax, with no warning', () => {
    const a = { kind: 'module', module: 'arm.ts', deterministic: true, minMsPerRow: 0 };
    const space = workspace({
      'package.json': '{ "type": "commonjs" }',
      'content/s/arm.ts':
        "import { base } from './base.js';\nimport old from './old.cjs';\nawait 0;\nexport default ({ id }: { id: string }) => String(base + old.count(id));",
      'content/s/base.js': 'export const base = 1000;',
      'content/s/old.cjs': "exports.count = require('./count.js');",
      'content/s/count.js': 'module.exports = (id) => Number(id.slice(1));',
    }).study('s', { arms: { a } });
    const { stdout, stderr } = spawnSync(node26, [join(ROOT, 'bin/tercet.js'), 'run'], {
      cwd: space.root,
      encoding: 'utf8',
    });
    expect(stderr).not.toMatch(/Warning|DEP0/);
    expect(stdout).toMatch(/a-3 {2}clean .* 10 correct/);
  });
});
