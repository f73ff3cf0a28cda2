import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { fixturePath, readSite } from '../support/fixtures.js';

// These read the published bytes with none of tercet's code, so a feature counts only where an audit meets it.
const SITES = [readSite('answers', 2), readSite('history', 2)];
const FILES = Object.assign({}, ...SITES);
const decode = (bytes) => Buffer.from(bytes).toString();
const RELEASES = SITES.map((site) => JSON.parse(decode(site['release.json'])));
const CLAIMS = SITES.flatMap((site) => JSON.parse(decode(site['claims.json'])).studies);

const parseLines = (bytes) =>
  decode(bytes)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const paths = (study, pattern) =>
  Object.keys(FILES).filter((path) => new RegExp(`^artifacts/${study}/(.*/)?${pattern}$`).test(path));
/** The lines of every file of a study that has this name. */
const rows = (study, name) => paths(study, `${name}\\.jsonl?`).flatMap((path) => parseLines(FILES[path]));
const lines = (study, type) => rows(study, 'ledger').filter((line) => line.type === type);
const methods = (study) => lines(study, 'method').map(({ method }) => method);
const amendments = (study) => lines(study, 'method').flatMap(({ amendment }) => amendment ?? []);
const questions = (study) => rows(study, 'questions/\\w+');
const claims = (study) => CLAIMS.find(({ id }) => id === study).claims;
const released = (study) => RELEASES.flatMap(({ studies }) => studies).filter(({ id }) => id === study);

const any = (type) => expect.any(type);

/** Each of `wanted` must match a part of some item. */
function expectSome(items, ...wanted) {
  const toMatcher = (value) =>
    value?.constructor === Object
      ? expect.objectContaining(Object.fromEntries(Object.entries(value).map(([k, v]) => [k, toMatcher(v)])))
      : value;
  for (const one of wanted) expect(items).toContainEqual(toMatcher(one));
}

describe('the fixtures of format 2 hold', () => {
  it('sites of release format 2, lean and full, whose studies all end in edition 2 and call no model', () => {
    expect(RELEASES).toMatchObject([{ format: 2 }, { format: 2 }]);
    expect(RELEASES.map(({ studies }) => studies[0].pages)).toEqual(['lean', undefined]);
    for (const { id } of CLAIMS) {
      expect([methods(id).at(-1).edition, released(id)[0].simulated], id).toEqual([2, true]);
    }
  });

  it('right and wrong answers of each type', () => {
    const types =
      'boxed worked whole scale unit fraction spelled root algebra interval set matrix aliases list date';
    for (const id of types.split(' '))
      expectSome(rows('typed', 'grades'), { id, verdict: 'correct' }, { id, verdict: 'wrong' });
    expectSome(questions('typed'), { id: 'worked', reference: '18' }, { reference: any(Array) });
    expectSome(rows('typed', 'grades'), { saw: 'Non lo so', verdict: 'declined' }, { outcome: 'invented' });
    expectSome(rows('options', 'questions/\\w+.commitments'), { choices: 4, posed: any(String) });
    expectSome(rows('options', 'grades'), { reason: 'picks that option' }, { reason: 'several candidates' });
    expectSome(
      rows('traced', 'grades'),
      ...['record', 'quote', 'calculation'].map((by) => ({ verification: { by } })),
    );
  });

  it('each grader and its settings', () => {
    expectSome(
      ['settings', 'options', 'scored', 'judged', 'graded'].flatMap(methods).map(({ grader }) => grader),
      ...['rules', 'exact', 'judge', 'source', 'scorer', 'none'].map((kind) => ({ kind })),
      ...['choice', 'text', 'number', 'math'].map((answer) => ({ answer })),
      { answerAfter: 'Result:', tolerance: 0.02 },
    );
    expectSome(rows('judged', 'judgments'), { reply: { stop_reason: 'end_turn' } });
    expectSome(rows('shuffled', 'responses'), { request: { shownChoices: any(Array) } });
  });

  it('each kind of study, and gates of both kinds', () => {
    expectSome(rows('ceiling', 'outcomes'), { outcome: 'right_without_tool' });
    expectSome(rows('tools', 'grades'), { grader: 'decision', verdict: 'correct' });
    expectSome(
      rows('gated', 'settings'),
      { arm: { gate: { seesAnswer: true } } },
      { arm: { gate: { kind: 'model' } } },
    );
    expectSome(rows('gated', 'pipeline-\\d/responses'), { gate: { score: 0 } }, { gate: { score: 1 } });
  });

  it('each kind of scorer', () => {
    const scorers = ['scored', 'ratings'].flatMap((study) => Object.values(methods(study).at(-1).scorers));
    const kinds = ['token-f1', 'rouge-l', 'module', 'command', 'rubric', 'imported'];
    expectSome(scorers, ...kinds.map((kind) => ({ kind })));
    expect(paths('scored', 'scorers/\\w+\\.(js|md)\\.txt')).toHaveLength(2);
    expectSome(rows('scored', 'judgments'), { scorer: 'holds' }, { scorer: 'clear' });
    expectSome(claims('scored'), { metric: 'length', against: 'steady' }, { metric: 'f1', group: 'low' });
    expectSome(rows('ratings', 'outcomes'), { outcome: 'scored', facts: { unreplied: 1 } });
  });

  it('each protocol, streams, tool loops, conversations, examples and passages', () => {
    const responses = rows('protocols', 'responses');
    expectSome(responses, { protocol: 'gemini' });
    for (const protocol of ['chat', 'responses', 'anthropic'])
      expectSome(responses, { protocol, request: { stream: true } });
    for (const protocol of ['anthropic', 'gemini'])
      expectSome(rows('tools', 'responses'), { protocol, turns: any(Array) });
    expectSome(rows('protocols', 'attempts'), { status: 503 });
    expectSome(questions('protocols'), {
      history: expect.arrayContaining([{ role: 'assistant', content: 'Good day.' }]),
    });
    expectSome(rows('protocols', 'settings'), { arm: { examples: [expect.anything()] } });
    const passages = rows('gated', 'responses').flatMap(({ reply }) => reply.retrieved ?? []);
    expectSome(passages, any(String), { source: 'items.pdf', page: 1 }, { page_content: any(String) });
  });

  it('unusable rows, and a void run', () => {
    expectSome(methods('unusable'), { allowUnusable: 0.05, questions: { clusterBy: 'pair' } });
    const reasons = rows('unusable', 'grades').filter(({ outcome }) => outcome === 'unusable_unanswerable');
    expect(new Set(reasons.map(({ reason }) => reason)).size).toBe(3);
    expectSome(claims('unusable'), { against: 'steady', extremes: any(Array), verdict: 'real' });
    expectSome(lines('traced', 'seal')[0].checks, { id: 'no-errors', status: 'failed' });
  });

  it('long texts that are stored once, and compressed parts', () => {
    const marks = rows('protocols', 'responses').flatMap(({ texts = {} }) => Object.values(texts));
    expectSome(marks, 'context', 'question', 'system');
    expect(paths('large', 'program-1/responses\\.00\\d\\.jsonl\\.gz')).toHaveLength(2);
  });

  it('ledgers and a run of mixed formats, moved from edition 1', () => {
    for (const study of ['symbols', 'batch', 'unfinished']) {
      expectSome(
        lines(study, 'method'),
        { format: 1, method: { edition: 1 } },
        { format: 2, method: { edition: 2 }, amendment: any(Object) },
      );
    }
    expectSome(amendments('symbols')[0].regraded, { moved: 5 });
    const chained = rows('unfinished', 'program-2/responses').map((row) => 'chain' in row);
    expect(chained).toEqual([false, false, false, true, true, true]);
  });

  it('a trial, pauses, a loss and damage', () => {
    expectSome(
      rows('trend', 'ledger'),
      { type: 'trial' },
      { type: 'loss' },
      { type: 'pause', sha256: any(String) },
    );
    expectSome(lines('pruned', 'pause'), { cause: 'abrupt-stop' });
    expectSome(amendments('pruned'), { damaged: ['program-1'], revised: { exclusions: 1 } });
    expectSome(released('pruned'), { standing: { damaged: { 'program-1': any(Array) } } });
  });

  it('series with their history, an extension and expectations', () => {
    expectSome(lines('trend', 'carry'), { series: 3 });
    expectSome(lines('trend', 'start'), { carries: { rows: 6 } });
    expectSome(amendments('trend')[0].regraded, { questions: any(Object), moved: 1 });
    expectSome(claims('trend'), { id: 'program@2-vs-program@1.correct' }, { id: 'program.any_of_2' });
    expectSome(claims('pruned'), { id: 'removed@1.correct' });
    const expectations = ['trend', 'team'].flatMap((study) => methods(study).at(-1).expectations);
    expectSome(expectations, { against: 'program@1' }, { against: 'first' });
  });

  it('a merge and a ranking', () => {
    expectSome(lines('team', 'method'), { merges: any(String), method: { ranking: { by: 'correct' } } });
    expectSome(claims('team'), { unit: 'rank', among: 3 });
  });

  it('two rounds of review, with labels of the kind `model` and notes', () => {
    expect(lines('team', 'draw')).toHaveLength(2);
    expect(new Set(lines('team', 'labels').map(({ by, kind }) => kind === 'model' && by)).size).toBe(3);
    expectSome(rows('team', 'notes'), { note: any(String) });
    expectSome(
      claims('team'),
      { id: 'left-vs-first.reviewed_correct' },
      { id: 'first.reviewers_agree' },
      { id: expect.stringContaining('reviewed_correct_draw_') },
    );
    expect(claims('team').some(({ metric, mean }) => metric === 'grader_agrees' && mean < 1)).toBe(true);
    expectSome(released('large'), { standing: { requireReview: true } });
    expect(claims('large').map(({ metric }) => metric)).not.toContain('correct');
  });

  it('timestamps, on both branches of the merge too', () => {
    expectSome(lines('trend', 'timestamp'), { authority: 'Scripted authority' });
    expectSome(
      paths('team', '.*tsr'),
      expect.stringMatching(/\/\d+\.tsr/),
      expect.stringMatching(/\/\d+-\w{12}\.tsr/),
    );
  });

  it('a renamed study, a withdrawn one and a private one', () => {
    expectSome(released('trend'), { formerly: 'first-name' });
    expectSome(released('withdrawn'), { standing: { withdrawn: true } });
    expectSome(released('secret'), { publish: 'hashes' });
    expectSome(lines('secret', 'labels'), { notes: any(Object) });
    expect([rows('secret', 'outcomes').length, paths('secret', '(responses|notes)\\.jsonl')]).toEqual([
      15,
      [],
    ]);
  });

  it('a paused run and a paused extension that are still open', () => {
    const ledger = (study) =>
      parseLines(readFileSync(fixturePath('unfinished', 2, `workspace/runs/${study}/ledger.jsonl`)));
    expect(ledger('paused').at(-1)).toMatchObject({ format: 2, type: 'pause', answered: 2 });
    expect(ledger('extended').slice(-2)).toMatchObject([
      { carries: { rows: 3 } },
      { type: 'pause', answered: 4 },
    ]);
  });
});
