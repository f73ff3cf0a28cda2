import { describe, expect, it } from 'vitest';
import { jsonLines } from '../support/workspace.js';
import { helmRun, lmEvalResults, lmEvalSamples, promptfoo } from './sources.js';
import { claim, EVERY_CHECK, failures, importing, rightIn, runsOf } from './support.js';

describe('promptfoo results', () => {
  const imported = (output, options = {}) => importing({ 'results.json': output }).import(undefined, options);

  it.each([2, 3])(
    'makes an arm of each provider and prompt, and a run of each repeat, in version %i',
    async (version) => {
      const output = promptfoo({
        version,
        providers: ['openai:chat:small', 'ollama:big:8b'],
        prompts: ['A {{country}}', 'B {{country}}'],
      });
      const verdict = await imported(output, { waive: EVERY_CHECK });
      expect(verdict.arms.map(({ id }) => id)).toEqual([
        'small-prompt1',
        'small-prompt2',
        'big-8b-prompt1',
        'big-8b-prompt2',
      ]);
      expect(claim(verdict, 'big-8b-prompt2.correct')).toMatchObject({ count: 9, of: 12, published: true });
    },
  );

  it('reads results that were written as JSON Lines, in any order', async () => {
    const verdict = await imported(jsonLines(promptfoo().results.results.reverse()));
    expect(rightIn(verdict)).toEqual([3, 3, 3]);
  });

  it.each([
    ['no-errors', { response: { error: 'HTTP 500' }, failureReason: 2 }],
    ['no-errors', { response: undefined, gradingResult: undefined, error: 'Timed out' }],
    ['no-blanks', { response: { output: '' } }],
    ['not-truncated', { response: { output: 'Par', finishReason: 'length' } }],
    ['fresh', { response: { output: 'Paris', cached: true } }],
  ])('voids the repeat that fails %s (%#)', async (check, fault) => {
    const output = promptfoo();
    Object.assign(output.results.results[1], fault);
    expect(failures(await imported(output))).toEqual(['', check, '']);
  });

  it('voids an evaluation that stopped before its last test', async () => {
    const output = promptfoo({ repeats: 1 });
    output.results.results.pop();
    output.results.stats.successes--;
    expect(failures(await imported(output))).toEqual(['complete']);
  });

  it('takes a test that is listed twice for two questions, and not for a repeat', async () => {
    const output = promptfoo({ repeats: 1 });
    output.config.tests.push(output.config.tests[1]);
    output.results.results.push({ ...output.results.results[1], testIdx: 4 });
    expect(rightIn(await imported(output))).toEqual([4]);
  });

  it('applies a threshold to the score', async () => {
    expect(rightIn(await imported(promptfoo(), { threshold: 0.3 }))).toEqual([4, 4, 4]);
  });

  it('cannot regrade a test that names no right answer', async () => {
    const output = promptfoo();
    output.config.tests[0].assert[0] = { type: 'is-json' };
    await expect(imported(output, { regrade: true })).rejects.toMatchObject({ code: 'empty-reference' });
  });

  it("keeps nothing of a provider's path, key or headers", async () => {
    const output = promptfoo({
      providers: ['file:///Users/ada/evals/provider.py', 'https://ada:pw-12345@llm.example/chat?key=q-1234'],
    });
    output.config.providers = output.config.providers.map((id) => ({
      id,
      config: {
        apiKey: 'key-0123456789',
        headers: { Authorization: 'Bearer key-9876543210' },
        temperature: 0.5,
      },
    }));
    output.results.results[0].response.output = 'I was sent key-9876543210';
    const space = importing({ 'results.json': output });
    await space.import();
    expect(space.read('content/s/study.yaml')).toContain('temperature: 0.5');
    expect(JSON.stringify(space.snapshot())).not.toMatch(/\bada\b|key-\d|pw-1|q-1234/);
  });
});

describe('lm-evaluation-harness samples', () => {
  const run = (n, samples = lmEvalSamples(n), config = {}) => ({
    [`out/results_2026-02-0${n + 1}T10-00-00.1.json`]: lmEvalResults(n, config),
    [`out/samples_capitals_2026-02-0${n + 1}T10-00-00.1.jsonl`]: jsonLines(samples),
  });

  it('makes a run of each samples file, whether a folder or all its files are named', async () => {
    const files = { ...run(0), ...run(1), ...run(2) };
    for (const paths of [['out'], Object.keys(files)]) {
      const verdict = await importing(files).import(paths, { waive: EVERY_CHECK });
      expect(claim(verdict, 'small.correct')).toMatchObject({ count: 9, of: 12, published: true });
    }
  });

  it.each([
    ['named', lmEvalSamples(0, ['strict', 'loose'])],
    ['unnamed', lmEvalSamples(0, ['strict', 'loose']).map(({ filter, metrics, ...line }) => line)],
  ])('counts one reply put through two %s filters once, in one run', async (_, samples) => {
    const verdict = await importing(run(0, samples)).import();
    expect(failures(verdict)).toEqual(['']);
    expect(claim(verdict, 'small.correct')).toMatchObject({ count: 3, of: 4 });
  });

  it('takes the filter that --scorer names', async () => {
    const space = importing(run(0, lmEvalSamples(0, ['strict', 'loose'])));
    expect(rightIn(await space.import(undefined, { scorer: 'loose' }))).toEqual([0]);
  });

  it('voids a file that lacks samples, or answers one twice', async () => {
    expect(failures(await importing(run(0, lmEvalSamples(0).slice(0, 3))).import())).toEqual(['complete']);
    expect(failures(await importing(run(0, [...lmEvalSamples(0), lmEvalSamples(1)[0]])).import())).toEqual([
      'complete',
    ]);
  });

  it('needs a waiver for fresh when the harness had a cache', async () => {
    const verdict = await importing(run(0, undefined, { use_cache: 'cache.db' })).import();
    expect(runsOf(verdict)[0].unwaived).toEqual(
      expect.arrayContaining(['fresh', 'time-floor', 'not-truncated']),
    );
  });

  it('takes the likeliest choice as the answer of a multiple-choice task', async () => {
    const resps = [
      ['-4.5', 'False'],
      ['-0.5', 'True'],
    ];
    const samples = lmEvalSamples(0).map(({ doc_id, doc }) => ({
      doc_id,
      doc,
      target: '1',
      filter: 'none',
      metrics: ['acc'],
      acc: 1,
      arguments: {
        gen_args_0: { arg_0: 'Q', arg_1: ' Atlantis' },
        gen_args_1: { arg_0: 'Q', arg_1: ` ${doc.answer}` },
      },
      resps: resps.map((one) => [one]),
      filtered_resps: resps,
    }));
    const space = importing(run(0, samples));
    await space.import();
    expect(space.rows('runs/s/small-1/grades.jsonl')[0].saw).toBe('Paris');
    expect(space.rows('content/s/questions.jsonl')[0]).toMatchObject({
      choices: ['Atlantis', 'Paris'],
      reference: 'B',
    });
  });
});

describe('HELM runs', () => {
  it('makes a run of each trial, whether the folder or its files are named', async () => {
    for (const paths of [['helm'], ['.'], undefined]) {
      const verdict = await importing(helmRun(3)).import(paths, { waive: EVERY_CHECK });
      expect(claim(verdict, 'small.correct')).toMatchObject({ count: 9, of: 12, published: true });
    }
  });

  it.each([
    ['fresh', ({ result }) => Object.assign(result, { cached: true })],
    ['no-errors', ({ result }) => Object.assign(result, { success: false, error: 'Blocked' })],
    ['not-truncated', ({ request }) => Object.assign(request, { max_tokens: 1 })],
  ])('voids a run that fails %s', async (check, spoil) => {
    expect(failures(await importing(helmRun(1, spoil)).import())).toEqual([check]);
  });

  it('does not call a whole letter of multiple choice cut off', async () => {
    const files = helmRun(1, (state) => {
      state.output_mapping = { A: 'Atlantis', B: state.instance.references[0].output.text };
      state.result.completions = [{ text: ' B', finish_reason: { reason: 'length' } }];
    });
    expect(failures(await importing(files).import())).toEqual(['']);
  });
});
