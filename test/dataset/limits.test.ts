import { truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { LIMITS, readQuestions } from '../../src/dataset/index.js';
import { fixture, jsonl, questions, read, refusal, saved } from './support.js';

const LONG = 'x'.repeat(LIMITS.rowCharacters + 1);
const nested = (depth) =>
  `{"question":"A?","answer":"a","x":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;

it('refuses a file over the limit', async () => {
  const path = saved('', 'large.csv');
  truncateSync(path, LIMITS.fileBytes + 1);
  expect(await refusal(readQuestions(path, {}))).toMatchObject({
    code: 'file-too-large',
    what: expect.stringContaining('256 MiB'),
  });
});

it.each([
  ['a long CSV row', () => `question,answer\n${LONG},a\n`, 'row-too-large'],
  ['a long JSON row', () => jsonl({ question: LONG, answer: 'a' }), 'row-too-large'],
  ['deep nesting', () => nested(LIMITS.nesting + 1), 'nested-too-deeply'],
  ['nothing but opening brackets', () => '['.repeat(1_000_000), 'nested-too-deeply'],
  ['too many columns', () => `question,answer${',x'.repeat(LIMITS.columns)}\nA?,a\n`, 'too-many-columns'],
  ['too many rows', () => `question,answer\n${'a,b\n'.repeat(LIMITS.rows + 1)}`, 'too-many-rows'],
  ['a gzip that unpacks too far', () => Buffer.concat(Array(17).fill(gzipSync(LONG))), 'unpacked-too-large'],
  ['an empty file', () => '', 'no-questions'],
  ['a header alone', () => 'question,answer\n', 'no-questions'],
])('refuses %s', { timeout: 60_000 }, async (_, content, code) => {
  expect((await refusal(read(content()))).code).toBe(code);
});

it('refuses Parquet that repeats one long value beyond the limit', async () => {
  expect((await refusal(readQuestions(fixture('repeated.parquet'), {}))).code).toBe('unpacked-too-large');
});

it('reads a record of millions of characters, and nesting at the limit', async () => {
  const [{ context }] = await questions(`question,answer,context\nA?,a,"${'x,\n'.repeat(1_000_000)}y"\n`);
  expect(context).toHaveLength(3_000_001);
  expect(await questions(nested(LIMITS.nesting))).toHaveLength(1);
});

it('counts a row in characters, not bytes', { timeout: 60_000 }, async () => {
  const record = '語'.repeat(6_000_000);
  expect((await questions(`question,answer,context\nA?,a,${record}\n`))[0].context).toHaveLength(
    record.length,
  );
});

it.each([
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), '.xls'],
  ['<!DOCTYPE html><title>Sign in</title>', 'web page'],
  ['version https://git-lfs.github.com/spec/v1\n', 'Git LFS'],
  [Buffer.from('89504e470d0a1a0a0000000d494844520001020304', 'hex'), 'binary'],
])('says what a file of another kind is (%#)', async (content, kind) => {
  expect(await refusal(read(content))).toMatchObject({
    code: 'unknown-format',
    what: expect.stringContaining(kind),
  });
});

it('names a missing file or a folder by the path that it is shown as', async () => {
  const folder = dirname(saved(''));
  expect(await refusal(readQuestions(`${folder}/none.csv`, {}, 'none.csv'))).toMatchObject({
    code: 'file-not-found',
    where: 'none.csv',
  });
  expect((await refusal(readQuestions(folder, {}))).what).toContain('folder');
});
