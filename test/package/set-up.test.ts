import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, utimesSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../support/needs.js';
import { workspace } from '../support/workspace.js';

const TO_RUN = { 'node_modules/.package-lock.json': '' };
const WITH_TOOLS = { ...TO_RUN, 'node_modules/vitest/package.json': '' };

describe("the set-up before the README's commands", () => {
  it.each([
    ['a fresh clone, to run', {}, ['--to-run'], '--omit=dev'],
    ['a fresh clone, to test', {}, [], '--include=dev'],
    ['a clone that has run, to run again', TO_RUN, ['--to-run'], undefined],
    ['a clone that has run, to test', TO_RUN, [], '--include=dev'],
    ['a clone that has tested, to run', WITH_TOOLS, ['--to-run'], undefined],
    ['a clone that has tested, to run with a newer lock file', WITH_TOOLS, ['--to-run'], '--include=dev', 1],
  ])('asks npm for what is lacking in %s', (_, installed, flags, asked, isStale) => {
    const clone = workspace({
      'package.json': '{ "type": "module" }',
      'npm-shrinkwrap.json': '',
      'scripts/install.js': readFileSync(join(ROOT, 'scripts/install.js'), 'utf8'),
      'path/npm': '#!/bin/sh\necho "$@"',
      ...installed,
    });
    chmodSync(clone.path('path/npm'), 0o755);
    if (isStale) utimesSync(clone.path('node_modules/.package-lock.json'), 1, 1);
    const env = { PATH: clone.path('path') + delimiter + process.env.PATH };
    const { status, stdout } = spawnSync(process.execPath, [clone.path('scripts/install.js'), ...flags], {
      env,
    });
    expect([status, String(stdout).split(' ')[1]]).toEqual([0, asked]);
  });
});
