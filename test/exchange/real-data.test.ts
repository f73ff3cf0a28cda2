import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DATA, lacksData } from '../support/needs.js';
import { claim, failures, importing, rightIn, runsOf } from './support.js';

describe.skipIf(lacksData)('real files', () => {
  it('imports three Inspect logs as three arms of five runs, which publish and audit after the waivers', async () => {
    const space = importing();
    const logs = join(DATA, 'inspect/epochs5');
    const first = await space.tercet('import', logs, '--study', 's');
    expect(first.code).toBe(0);
    const verdict = await space.gate('s');
    expect(verdict.arms.map(({ id }) => [id, claim(verdict, `${id}.correct`).mean])).toEqual([
      ['gpt-5', 0.6],
      ['gemini-2-5-pro', 0.7],
      ['claude-sonnet-4-20250514', 0.66],
    ]);
    expect(rightIn(verdict)).toEqual([6, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 7, 6, 6, 7]);
    expect((await space.tercet('publish')).code).toBe(1);

    const advised = /^ {2}tercet (import .*)$/m.exec(first.stdout)[1];
    expect((await space.tercet(...advised.split(' '))).code).toBe(0);
    expect((await space.tercet('publish')).code).toBe(0);
    expect(space.read('dist/s/index.html')).toMatch(/waive[\s\S]*registered/i);
    expect(space.read('dist/s/index.html')).toContain('Inspect AI');
    expect(await space.tercet('audit', 'dist', '--no-rebuild')).toMatchObject({ code: 0 });
  });

  it.each([
    ['inspect/forms/plain.json', [1], 1, ['']],
    ['inspect/forms/deflate.eval', [8], 10, ['']],
    ['inspect/forms/tool-calls.json', [1], 1, ['']],
    ['inspect/forms/cancelled.json', [2], 3, ['complete']],
    ['promptfoo/v2-simple-cli.json', [4, 4], 4, ['', '']],
    ['promptfoo/v2-simple-test.json', [0, 0], 5, ['fresh', '']],
    [
      'promptfoo/v2-node-package.json',
      [1, 1, 1, 1, 1, 1],
      2,
      ['time-floor', 'time-floor', 'time-floor', '', '', ''],
    ],
    ['promptfoo/v3.json', [2], 3, ['']],
    ['lm-eval', [0], 10, ['complete']],
    ['helm/narrative_qa-gpt2', [0], 5, ['not-truncated']],
  ])(
    'gives the figure that %s reports, and does not publish its one run',
    async (path, right, questions, failed) => {
      const space = importing();
      const verdict = await space.import([join(DATA, path)]);
      expect(rightIn(verdict)).toEqual(right);
      expect(space.rows('content/s/questions.jsonl')).toHaveLength(questions);
      expect(failures(verdict)).toEqual(failed);
      expect(verdict.published).toBe(false);
    },
  );

  it("grades an unscored log by tercet's rules, and says so", async () => {
    const space = importing();
    const verdict = await space.import([join(DATA, 'inspect/forms/unscored.eval')]);
    expect(space.rows(`runs/s/${runsOf(verdict)[0].id}/grades.jsonl`)[0].grader).toMatch(/^rules/);
    expect(space.notes.join()).toContain('no grades of its own');
  });

  it('reads the zstd log, and refuses it for having neither grades nor targets', async () => {
    await expect(importing().import([join(DATA, 'inspect/forms/zstd.eval')])).rejects.toMatchObject({
      code: 'empty-reference',
    });
  });

  it('keeps the four browser calls of an arm with tools', async () => {
    const space = importing();
    const verdict = await space.import([join(DATA, 'inspect/forms/tool-calls.json')]);
    expect(verdict.arms[0].system.access).toBe('tools');
    expect(space.rows('runs/s/gpt-4o-mini-1/responses.jsonl')[0].calls).toHaveLength(4);
  });

  it("takes HELM's F1 only with a threshold, and gives its mean by split", async () => {
    const space = importing();
    const paths = [join(DATA, 'helm/narrative_qa-gpt2')];
    await expect(space.import(paths, { scorer: 'f1_score' })).rejects.toMatchObject({
      code: 'needs-threshold',
    });
    await space.import(paths, { scorer: 'f1_score', threshold: 0.3 });
    expect(space.notes).toContain('The mean f1_score of gpt2 in test is 0.17424 (rows: 4).');
    expect(space.notes).toContain('The mean f1_score of gpt2 in valid is 0 (rows: 1).');
  });
});
