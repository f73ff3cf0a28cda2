import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { parse } from 'csv-parse/sync';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { describe, expect, it } from 'vitest';
import { readPublished, WRITERS, writeEveryEvalEver } from '../../src/exchange/export/index.js';
import { DATA, lacksData } from '../support/needs.js';
import { answers, csv, inspectLog } from './sources.js';
import { claim, EVERY_CHECK, importing, runsOf } from './support.js';

const TITLE = '=1+1 | <b>50% & _more_</b> [x](y) \\input{z} $a$ #1';
const studiesIn = async (space) => (await readPublished(space.root, { note() {} })).studies;
const written = async (space, format) => WRITERS[format](await studiesIn(space), { publisher: 'A lab' });

/** Two arms on three answerable questions and one unanswerable. The second has this many runs. */
async function study(runs) {
  const rows = (run, ms) => csv(answers(run, (index) => ({ answerable: index < 3, topic: '@cmd', ms })));
  const space = importing();
  for (const [arm, count, ms] of [
    ['first_arm', 3, 100],
    ['second', runs, 200],
  ]) {
    const files = Object.fromEntries(
      [0, 1, 2].slice(0, count).map((run) => [`${arm}${run}.csv`, rows(run, ms)]),
    );
    space.put(files);
    await space.import(Object.keys(files), { arm, waive: EVERY_CHECK, groupBy: 'topic' });
  }
  space.edit('s', (settings) => Object.assign(settings, { title: TITLE }));
  return space;
}

const [whole, partial] = [await study(3), await study(2)];
const hashes = runsOf(await whole.gate('s'))
  .slice(0, 3)
  .map(({ sha256 }) => sha256);

describe('export', () => {
  it('gives CSV with denominators, bands and hashes, and no cell that a spreadsheet would run', async () => {
    const records = parse(await written(whole, 'csv'), { columns: true });
    expect(records.find((record) => record.claim === 'first_arm.correct')).toMatchObject({
      count: '6',
      of: '9',
      min: String(2 / 3),
      max: String(2 / 3),
      sha256: hashes.join(' '),
      caveats: expect.stringMatching(/disqualified.*waived checks: registered/),
    });
    expect(new Set(records.map(({ group }) => group))).toEqual(new Set(['', "'@cmd"]));
    expect(records.find(({ against }) => against).lower).toMatch(/^-0\.\d+$/);
  });

  it('gives every published claim as a line of JSON', async () => {
    const lines = (await written(whole, 'jsonl'))
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    const { claims } = await whole.gate('s', 'public');
    expect(lines).toMatchObject(
      claims.map(({ id, published, ...values }) => JSON.parse(JSON.stringify({ claim: id, ...values }))),
    );
    expect(lines[0].runs.map(({ sha256 }) => sha256)).toEqual(hashes);
  });

  it('gives Markdown tables in which a title stays text', async () => {
    const text = await written(whole, 'markdown');
    const { children } = unified().use(remarkParse).use(remarkGfm).parse(text);
    expect(children[0].children).toMatchObject([{ type: 'text', value: `${TITLE} (methodology 1.0)` }]);
    expect(children.filter(({ type }) => type === 'table')).toHaveLength(3);
    expect(text).toContain('| first_arm | Wrong | 3 of 9 | 33.3% | 33.3% to 33.3% |');
    expect(text).toContain(hashes[0].slice(0, 12));
  });

  it('gives LaTeX in which every special character is escaped', async () => {
    const text = await written(whole, 'latex');
    expect(text).toContain(
      '=1+1 \\textbar{} \\textless{}b\\textgreater{}50\\% \\& \\_more\\_\\textless{}/b\\textgreater{} {[}x{]}(y) \\textbackslash{}input\\{z\\} \\$a\\$ \\#1',
    );
    expect(text).toContain('first\\_arm & Wrong & 3 of 9 & 33.3\\% & 33.3\\% to 33.3\\%');
    expect(text).toContain(`\\texttt{${hashes[0].slice(0, 12)}}`);
    expect(text).not.toMatch(/(?<!\\)[%_#]|[^\n -~]/);
  });

  it.each(Object.keys(WRITERS))('leaves what is withheld out of %s', async (format) => {
    expect(claim(await partial.gate('s'), 'first_arm.correct').published).toBe(false);
    const text = await written(partial, format);
    expect(text).toMatch(/invented/i);
    expect(text).not.toMatch(/Wrong|Correct,|\.correct\b|second-1/);
  });

  it('writes to standard output or a file, and exits 1 when nothing passes', async () => {
    const { code, stdout } = await whole.tercet('export', 's', '--format', 'jsonl');
    expect([code, stdout]).toEqual([0, await written(whole, 'jsonl')]);
    await whole.tercet('export', '--out', 'tables/results.csv');
    expect(whole.read('tables/results.csv')).toBe(await written(whole, 'csv'));
    const unpublished = importing({ 'log.json': inspectLog() });
    await unpublished.import();
    expect(await unpublished.tercet('export')).toMatchObject({ code: 1, stdout: '' });
  });
});

describe('every-eval-ever', () => {
  const exported = async (space) => {
    const paths = await writeEveryEvalEver(await studiesIn(space), { publisher: 'A lab' }, space.path('out'));
    return {
      records: paths
        .filter((path) => path.endsWith('.json'))
        .map((path) => JSON.parse(space.read(`out/${path}`))),
      samples: paths.filter((path) => path.endsWith('.jsonl')).flatMap((path) => space.rows(`out/${path}`)),
    };
  };

  it.skipIf(lacksData)('validates against the published schemas, with tool calls too', async () => {
    const agent = importing({
      'log.json': inspectLog(({ samples }) =>
        samples[0].messages.push({
          role: 'assistant',
          tool_calls: [{ id: 'c', function: 'search', arguments: { q: 1 } }],
        }),
      ),
    });
    await agent.import(undefined, { waive: EVERY_CHECK });
    const faultsOf = (name, values) => {
      const schema = JSON.parse(readFileSync(join(DATA, 'every-eval-ever', name), 'utf8'));
      const validate = new Ajv({ strict: false }).compile(schema);
      expect(validate({})).toBe(false);
      return values.flatMap((value) => (validate(value) ? [] : validate.errors));
    };
    for (const space of [whole, partial, agent]) {
      const { records, samples } = await exported(space);
      expect(faultsOf('eval.schema.json', records)).toEqual([]);
      expect(faultsOf('instance_level_eval.schema.json', samples)).toEqual([]);
      expect(samples.some(({ interaction_type }) => interaction_type === 'agentic')).toBe(space === agent);
    }
  });

  it("has samples that add up to the record's score, under the record's checksum", async () => {
    const [{ detailed_evaluation_results: detailed, evaluation_results: results }] = (await exported(whole))
      .records;
    const path = `out/${detailed.file_path}`;
    const samples = whole
      .rows(path)
      .filter(({ evaluation_result_id: id }) => id === results[0].evaluation_result_id);
    expect(samples.filter(({ evaluation }) => evaluation.is_correct).length / samples.length).toBe(
      results[0].score_details.score,
    );
    expect(createHash('sha256').update(whole.read(path)).digest('hex')).toBe(detailed.checksum);
  });

  it.each([
    ['llama3:8b', undefined, 'unspecified', 'unspecified/llama3_8b'],
    ['llama3:8b', 'meta', 'meta', 'meta/llama3_8b'],
    ['host/lab/small', 'meta', 'host', 'host/lab_small'],
  ])('gives %s a developer, and the folder that its id leads to', async (model, given, developer, folder) => {
    const space = importing({ 'log.json': inspectLog((log) => Object.assign(log.eval, { model })) });
    await space.import(undefined, { waive: EVERY_CHECK });
    const developers = new Map([[model, given]]);
    const [, path] = await writeEveryEvalEver(await studiesIn(space), { developers }, space.path('out'));
    expect(path).toContain(`data/s/${folder}/`);
    expect(JSON.parse(space.read(`out/${path}`)).model_info.developer).toBe(developer);
  });

  it('has no row that would give a withheld accuracy, and no row at all of a private study', async () => {
    expect((await exported(partial)).samples.map(({ sample_id }) => sample_id)).toEqual(['q3', 'q3', 'q3']);
    const secret = await study(3);
    secret.edit('s', ({ dataset }) => Object.assign(dataset, { publish: 'hashes' }));
    expect((await exported(secret)).samples).toEqual([]);
  });
});
