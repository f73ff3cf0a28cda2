import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { differsInLineEnds } from '../../src/audit/files/line-ends.js';
import { sha256 } from '../../src/digest/sha256.js';
import { lacks, ROOT } from '../support/needs.js';
import { Forger } from './forger.js';
import { audited, written } from './site.js';

function checkOut(pattern, end, { files } = Forger.lean()) {
  const convert = (bytes) => Buffer.from(String(bytes).replace(/\r?\n/g, end));
  return new Map([...files].map(([path, bytes]) => [path, pattern.test(path) ? convert(bytes) : bytes]));
}

describe('line ends that a checkout changed', () => {
  it.each([
    ['every file has CRLF', /./, '\r\n'],
    ['only the JSON Lines have CRLF', /\.jsonl$/, '\r\n'],
    ['the CSV files have lost their CRLF', /\.csv$/, '\n'],
  ])('are the one fault where %s', async (_, pattern, end) => {
    expect(await audited(checkOut(pattern, end))).toMatchObject({
      ok: false,
      faultCount: 1,
      faults: [{ code: 'line-ends', what: expect.stringContaining('core.autocrlf') }],
    });
  });

  it('do not excuse a file that was also edited', async () => {
    const { faults } = await audited(
      checkOut(/./, '\r\n', Forger.lean().replace('index.html', 'steady', 'firm')),
    );
    expect(faults).toMatchObject([{ code: 'line-ends' }, { code: 'changed-file', file: 'index.html' }]);
  });

  it('are seen across the pieces of a file, and a lone CR is data', async () => {
    const pieces = ['a\r', '\nb\rc\r\n'].map((text) => Buffer.from(text));
    expect(await differsInLineEnds(pieces, sha256('a\nb\rc\n'))).toBe(true);
    expect(await differsInLineEnds(pieces, sha256('a\nbc\n'))).toBe(false);
  });

  it.skipIf(lacks('python3'))('are named by the Python checker too', () => {
    for (const files of [checkOut(/./, '\r\n'), checkOut(/\.csv$/, '\n')]) {
      const { stdout } = spawnSync('python3', ['-I', join(ROOT, 'src/audit/check.py'), written(files).root]);
      expect(String(stdout)).toMatch(/FAILED.*line ends/);
    }
  });
});
