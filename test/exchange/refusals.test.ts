import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readRuns } from '../../src/exchange/formats/index.js';
import { TercetError } from '../../src/schema/error.js';
import { jsonLines } from '../support/workspace.js';
import {
  answers,
  csv,
  helmRun,
  inspectArchive,
  inspectLog,
  lmEvalResults,
  lmEvalSamples,
  MOCK,
  promptfoo,
} from './sources.js';
import { importing, rightIn } from './support.js';

const zstd = readFileSync(`${MOCK}.eval`);
const half = (content) => content.slice(0, content.length / 2);

/** The archive, with another unpacked size stated for its first entry. */
function stating(archive, size) {
  const bytes = Buffer.from(archive);
  bytes.writeUInt32LE(size, bytes.lastIndexOf('header.json') - 46 + 24);
  return bytes;
}

describe('a file that cannot be imported', () => {
  it.each([
    ['an archive cut short', half(zstd), 'damaged-file', 'Inspect log'],
    ['a log cut short', half(JSON.stringify(inspectLog())), 'damaged-file', 'Inspect log'],
    ['a log without samples', { ...inspectLog(), samples: undefined }, 'no-answers', 'Inspect log'],
    ['results cut short', half(JSON.stringify(promptfoo())), 'damaged-file', 'promptfoo'],
    ['a later version', { results: { ...promptfoo().results, version: 4 } }, 'unknown-format', 'version 4'],
    ['samples cut short', jsonLines(lmEvalSamples(0)).slice(0, -20), 'damaged-file', 'lm-evaluation-harness'],
    ['totals alone', lmEvalResults(0), 'no-answers', 'totals only'],
    ['questions alone', 'question,answer\nWhy?,Because\n', 'unknown-format', 'questions without replies'],
    ['other JSON', { name: 'x', scripts: {} }, 'unknown-format', 'JSON'],
    ['another archive', Buffer.from(zipSync({ 'a.txt': Buffer.from('a') })), 'unknown-format', 'zip archive'],
    ['a PDF', '%PDF-1.7', 'unknown-format', 'PDF'],
    ['an empty file', '', 'unknown-format', 'empty'],
    ['an entry over the limit', stating(zstd, 2 ** 30), 'unpacked-too-large', '256 MiB'],
    ['zstd that outgrows its stated size', stating(zstd, 10), 'damaged-file', 'header.json'],
    [
      'deflate that outgrows its stated size',
      stating(inspectArchive(inspectLog()), 10),
      'damaged-file',
      'header.json',
    ],
  ])(
    'is refused, with what it looks like, and the good file beside it is not imported: %s',
    async (_, content, code, words) => {
      const space = importing({ 'good.eval': zstd, 'bad.dat': content });
      await expect(space.import()).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
      expect(space.snapshot()).toEqual([]);
    },
  );

  it.each([
    ['other-questions', { 'b.csv': csv(answers(1).map((row) => ({ ...row, question: `${row.id}?` }))) }, {}],
    [
      'other-questions',
      { 'b.csv': csv([...answers(1), { id: 'x', question: 'And?', reference: 'a', response: 'b' }]) },
      {},
    ],
    ['other-grader', { 'b.csv': csv(answers(1, () => ({ score: 1 }))) }, {}],
    ['already-set', { 'b.csv': csv(answers(1)) }, { minMsPerRow: 0 }],
    ['no-arm', { 'b.csv': csv(answers(1)) }, { arm: undefined }],
    ['bad-name', { 'b.csv': csv(answers(1)) }, { arm: '../up' }],
    ['bad-name', { 'b.csv': csv(answers(1)) }, { study: '../up' }],
  ])('leaves a study as it was after %s (%#)', async (code, files, options) => {
    const graded = (run) => csv(answers(run, () => ({ correct: 1 })));
    const space = importing({ 'a.csv': graded(0), 'good.csv': graded(2), ...files });
    await space.import(['a.csv'], { arm: 'mine' });
    const before = space.snapshot();
    await expect(space.import(['good.csv', 'b.csv'], { arm: 'mine', ...options })).rejects.toMatchObject({
      code,
    });
    expect(space.snapshot()).toEqual(before);
  });

  it('refuses two tasks in one study', async () => {
    const other = inspectLog((log) => Object.assign(log.eval, { task: 'other' }));
    await expect(importing({ 'a.eval': zstd, 'b.json': other }).import()).rejects.toMatchObject({
      code: 'several-tasks',
    });
  });

  it('exits 2, with no stack trace', async () => {
    const { code, stderr } = await importing({ 'log.eval': half(zstd) }).tercet(
      'import',
      'log.eval',
      '--study',
      's',
    );
    expect(code).toBe(2);
    expect(stderr).toMatch(/^error: .*Inspect log.*\n {2}in: {2}log\.eval\n {2}fix: .*\n$/);
  });

  it('is read or refused, and never crashes a reader, whichever value is replaced', async () => {
    const space = importing();
    const small = inspectLog((log) => log.samples.splice(1));
    const sources = [
      small,
      promptfoo({ repeats: 1 }),
      lmEvalSamples(0),
      answers(0),
      helmRun(1)['helm/scenario_state.json'],
    ];
    const slots = (value) =>
      Object.entries(value).flatMap(([key, inner]) => [
        [value, key],
        ...(inner && typeof inner === 'object' ? slots(inner) : []),
      ]);
    const odd = fc.constantFrom(null, 7, 'x', [], {}, [null], true);
    const property = fc.asyncProperty(
      fc.nat(sources.length - 1),
      fc.nat(),
      odd,
      async (which, place, value) => {
        const source = structuredClone(sources[which]);
        const all = slots(source);
        const [holder, key] = all[place % all.length];
        holder[key] = value;
        const name = which === sources.length - 1 ? 'helm/scenario_state.json' : 'file.json';
        space.put({ [name]: source });
        const outcome = await readRuns([space.path(name)], { note() {} }).catch((error) => error);
        if (!Array.isArray(outcome) && !(outcome instanceof TercetError)) throw outcome;
      },
    );
    await fc.assert(property, { seed: 8, numRuns: 600 });
  });
});

it.each([
  ['gzipped', (text) => gzipSync(text)],
  ['saved as UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('reads results that were %s', async (_, save) => {
  expect(rightIn(await importing({ results: save(JSON.stringify(promptfoo())) }).import())).toEqual([
    3, 3, 3,
  ]);
});
