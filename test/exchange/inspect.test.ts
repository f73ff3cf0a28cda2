import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { inspectArchive, inspectLog, MOCK, modelEvent } from './sources.js';
import { claim, EVERY_CHECK, failures, importing, rightIn, runsOf } from './support.js';

const imported = (change, options = {}) =>
  importing({ 'log.json': inspectLog(change) }).import(undefined, options);
const inEpoch = (log, epoch) => log.samples.find((sample) => sample.epoch === epoch);

describe('Inspect logs', () => {
  it.each(['eval', 'json'])(
    'gives the accuracy that a .%s log reports, with an epoch as a run',
    async (ending) => {
      const space = importing();
      const verdict = await space.import([`${MOCK}.${ending}`]);
      expect(rightIn(verdict)).toEqual([2, 2, 1]);
      expect(claim(verdict, 'model.correct').mean).toBeCloseTo(
        inspectLog().results.scores[0].metrics.accuracy.value,
        12,
      );
      expect(claim(verdict, 'model.refused_answerable').count).toBe(1);
      expect(space.rows('runs/s/ledger.jsonl').find(({ type }) => type === 'start').source).toMatchObject({
        tool: 'Inspect AI',
        grader: 'includes',
        sha256: createHash('sha256')
          .update(readFileSync(`${MOCK}.${ending}`))
          .digest('hex'),
      });
    },
  );

  it.each([
    ['no-errors', (sample) => Object.assign(sample, { error: { message: 'RateLimitError' } })],
    ['no-errors', (sample) => Object.assign(sample, { scores: {} })],
    ['no-errors', (sample) => Object.assign(sample, { invalidation: { author: 'someone' } })],
    ['no-blanks', ({ output }) => Object.assign(output, { completion: '', choices: [] })],
    ['not-truncated', ({ output }) => Object.assign(output.choices[0], { stop_reason: 'max_tokens' })],
    ['not-truncated', (sample) => Object.assign(sample, { limit: { type: 'token' } })],
    ['fresh', (sample) => Object.assign(modelEvent(sample), { cache: 'read' })],
    ['one-model', ({ output }) => Object.assign(output, { model: 'another' })],
  ])('voids the one epoch that fails %s, whatever is waived (%#)', async (check, spoil) => {
    const verdict = await imported((log) => spoil(inEpoch(log, 2)), { waive: EVERY_CHECK });
    expect(failures(verdict)).toEqual(['', check, '']);
    expect(verdict.published).toBe(false);
  });

  it('voids the epoch that lacks a sample, and every epoch when a whole one is gone', async () => {
    const lacking = await imported((log) => log.samples.splice(log.samples.indexOf(inEpoch(log, 3)), 1));
    expect(failures(lacking)).toEqual(['', '', 'complete']);
    const picked = await imported((log) => Object.assign(log.eval.config, { epochs: 4 }));
    expect(failures(picked)).toEqual(['complete', 'complete', 'complete']);
  });

  it('voids a log that was cancelled, or killed before it had a header', async () => {
    expect(failures(await imported((log) => Object.assign(log, { status: 'cancelled' })))[0]).toBe(
      'complete',
    );
    const killed = inspectArchive({ ...inspectLog(), status: undefined }, '_journal/start.json');
    expect(failures(await importing({ 'log.eval': killed }).import())[0]).toBe('complete');
  });

  it('takes a retry in place of the log that it continues', async () => {
    const failed = inspectLog((log) => {
      log.status = 'error';
      log.eval.created = '2020-01-01T00:00:00+00:00';
    });
    const verdict = await importing({ 'logs/a.json': failed, 'logs/b.json': inspectLog() }).import(['logs']);
    expect(failures(verdict)).toEqual(['', '', '']);
  });

  it('voids a copy that was saved in the other form', async () => {
    const verdict = await importing({
      'a.json': inspectLog(),
      'b.eval': inspectArchive(inspectLog()),
    }).import();
    expect(failures(verdict)).toEqual(['', '', '', 'fresh', 'fresh', 'fresh']);
  });

  it('accepts the same answers from separate calls, and not one epoch pasted three times', async () => {
    const repeated = await imported(({ samples }) => {
      for (const { output } of samples) output.completion = '42';
    });
    expect(failures(repeated)).toEqual(['', '', '']);
    const pasted = await imported((log) => {
      const first = log.samples.filter(({ epoch }) => epoch === 1);
      log.samples = [1, 2, 3].flatMap((epoch) => first.map((sample) => ({ ...sample, epoch })));
    });
    expect(failures(pasted)).toEqual(['', 'fresh', 'fresh']);
  });

  it('holds a model that answers at once to the time floor, unless that is lowered', async () => {
    const instant = ({ samples }) => {
      for (const sample of samples) modelEvent(sample).output.time = 0.001;
    };
    expect(failures(await imported(instant))[0]).toBe('time-floor');
    expect(failures(await imported(instant, { minMsPerRow: 0 }))[0]).toBe('');
  });

  it("does not take a scorer's cached call for the arm's", async () => {
    const verdict = await imported(({ samples }) =>
      samples[0].events.push({ ...modelEvent(samples[0]), cache: 'read' }),
    );
    expect(failures(verdict)).toEqual(['', '', '']);
  });

  it('asks for a threshold for partial credit, and then names it with the grader', async () => {
    const space = importing({
      'log.json': inspectLog((log) => Object.assign(inEpoch(log, 3).scores.includes, { value: 'P' })),
    });
    await expect(space.import()).rejects.toMatchObject({ code: 'needs-threshold' });
    expect(rightIn(await space.import(undefined, { threshold: 0.5 }))).toEqual([2, 2, 2]);
    expect(space.read('runs/s/ledger.jsonl')).toContain('includes at 0.5 or more');
  });

  it('reads scores that are objects, and logs that hold NaN', async () => {
    const log = inspectLog(({ samples }) => {
      for (const sample of samples)
        sample.scores = { judge: { value: { polite: 'NAN', right: sample.id === 2 } } };
    });
    const space = importing({ 'log.json': JSON.stringify(log).replaceAll('"NAN"', 'NaN') });
    expect(rightIn(await space.import())).toEqual([1, 1, 1]);
  });

  it('makes two arms of one model at two temperatures', async () => {
    const warm = inspectLog((log) => Object.assign(log.plan.config, { temperature: 1 }));
    const verdict = await importing({ 'a.json': inspectLog(), 'b.json': warm }).import();
    expect(
      runsOf(verdict)
        .map(({ id }) => id)
        .filter((id) => id.endsWith('-1')),
    ).toEqual(['model-v1-1', 'model-v2-1']);
  });

  it('keeps no key, header or local path', async () => {
    const log = inspectLog((log) => {
      Object.assign(log.eval, {
        model: 'hf//home/ada/models/small',
        model_base_url: 'https://ada:pass-1234@llm.example/v1',
        model_args: { api_key: 'key-0123456789' },
        task_file: '/home/ada/quiz.py',
        task_args: { data: 'C:\\Users\\ada\\quiz.csv', token: 'token-0123456789' },
      });
      log.plan.config.extra_headers = { 'x-team': 'team-ada' };
      inEpoch(log, 1).output.completion = 'carbon dioxide key-0123456789';
      inEpoch(log, 2).error = {
        message: 'No file /home/ada/x.txt at https://ada:pass-1234@llm.example/?key=q-1234\n/home/ada/trace',
      };
    });
    const space = importing({ 'log.json': log });
    await space.import();
    const written = JSON.stringify(space.snapshot());
    expect(written).not.toMatch(/\bada\b|0123456789|pass-1234|q-1234/);
    expect(written).not.toContain(space.root);
  });
});
