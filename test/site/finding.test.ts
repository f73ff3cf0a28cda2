import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { plainText } from '../../src/prose/phrase.js';
import { estimateWidth, wrapText } from '../../src/site/charts/text.js';
import { contrast, readable } from '../../src/site/files/theme.js';
import { bibtex } from '../../src/site/words/citation.js';
import { findingText, scopeSentence, writeFinding } from '../../src/site/words/finding.js';
import { describeCounterweight, listAnswers } from '../../src/site/words/lead.js';
import { describeAsking } from '../../src/site/words/systems.js';

const A = 'The model m, set up as “A”,';
const RUNS = [{ id: 'a-1' }, { id: 'a-2' }, { id: 'a-3' }];
const rate = (metric, count, questions = 46, arm = 'a') => ({
  id: `${arm}.${metric}`,
  arm,
  metric,
  title: metric,
  unit: 'rate',
  runs: RUNS,
  count,
  of: questions * 3,
  mean: count / (questions * 3),
  questions,
});
const study = (claims, headline) => ({
  claims,
  headline,
  trends: [],
  questions: { counted: 148 },
  arms: ['a', 'b'].map((id) => ({ id, name: id.toUpperCase(), passes: true, system: { model: 'm' } })),
});
const inventing = (count, figures) =>
  study([rate('invented', count), rate('invented_figure', figures), rate('correctly_declined', 138 - count)]);

describe('the finding', () => {
  it.each([
    [138, 138, 'invented a figure every time.'],
    [138, 0, 'answered anyway every time.'],
    [138, 100, 'answered anyway every time. Any such answer counts as invented, and 100 held a figure.'],
    [69, 69, 'invented a figure 50.0% of the time.'],
    [1, 0, 'answered anyway 0.7% of the time.'],
    [0, 0, 'declined every time, and invented nothing.'],
  ])('is true of %i invented answers, %i of them figures', (count, figures, sentence) => {
    expect(findingText(inventing(count, figures))).toBe(
      `${count} of 138: 46 unanswerable questions × 3 runs. ${A} ${sentence}`,
    );
  });

  it('speaks of accuracy where no question is unanswerable', () => {
    expect(findingText(study([rate('refused_answerable', 0, 1), rate('correct', 3, 1)]))).toBe(
      `3 of 3: 1 answerable question × 3 runs. ${A} was right every time.`,
    );
  });

  it("is the first arm's whatever the scores, unless the author chose", () => {
    const claims = [rate('invented', 100), rate('invented', 0, 46, 'b')];
    expect(findingText(study(claims))).toMatch(/^100 of 138/);
    expect(findingText(study(claims, 'b.invented'))).toMatch(/^0 of 138.*“B”, never invented an answer\.$/);
  });

  it('does not multiply questions by runs where rows have weights', () => {
    expect(findingText(study([{ ...rate('risk', 5), of: 20, mean: 0.25 }]))).toBe(
      '5 of 20: From 46 questions in 3 runs. For the model m, set up as “A”, 25.0% of answers given were wrong or unsupported.',
    );
  });

  it.each([
    ['wrong', -0.2, 'On wrong answers, “A” did better than “B”'],
    ['correct', -0.2, 'On right answers, “A” did worse than “B”'],
    ['attempted', 0.2, 'On attempts to answer, “A” is higher than “B”'],
  ])('says which arm a real difference in %s of %d favours', (metric, mean, words) => {
    const gap = {
      ...rate(metric, 0),
      id: `a-vs-b.${metric}`,
      count: undefined,
      against: 'b',
      mean,
      verdict: 'real',
    };
    expect(findingText(study([gap]))).toContain(words);
  });

  it('says in the same sentence that a model labelled the review behind a difference', () => {
    const review = { reviewers: [{ by: 'm', kind: 'model' }] };
    const gap = { ...rate('wrong', 0), count: undefined, against: 'b', mean: -0.2, verdict: 'real', review };
    expect(findingText(study([gap]))).toContain(
      'On wrong answers, by a model-labelled review, “A” did better',
    );
  });

  it('calls a difference within noise just that', () => {
    const gap = { ...rate('wrong', 0), count: undefined, against: 'b', mean: -0.02, verdict: 'within-noise' };
    expect(findingText(study([gap]))).toMatch(
      'the study cannot tell “A” from “B”: −2.0 points is within noise',
    );
  });
});

describe('the opening', () => {
  it.each([
    ['invented', 46, 'On unanswerable questions, the model m'],
    ['correct', 102, 'On answerable questions, the model m'],
    ['correct', 148, 'The model m'],
  ])('says which questions a rate of %s on %i of 148 is of', (metric, questions, start) => {
    const facts = study([rate(metric, 9, questions)]);
    expect(plainText(scopeSentence(facts, writeFinding(facts, facts.claims[0])))).toMatch(
      RegExp(`^${start}`),
    );
  });

  it('sets the judgment of calls beside the success of tasks', () => {
    const facts = study([rate('task_success', 69), rate('tool_precision', 46)]);
    expect(plainText(describeCounterweight(facts, facts.claims[0]))).toBe(
      'When it called a tool, the call was well judged 46 of 138 times (33.3%).',
    );
  });

  it('says how wide a gap within noise could be', () => {
    const lead = rate('invented', 20, 46, 'b');
    const noise = { mean: -0.148, lower: -0.329, upper: 0.062, verdict: 'within-noise' };
    const gap = { ...rate('invented', 0), id: 'a-vs-b.invented', against: 'b', ...noise };
    const facts = { ...study([lead, gap]), metrics: [{ id: 'invented', role: 'main' }] };
    expect(plainText(listAnswers(facts, lead)[0])).toContain('anywhere from −32.9 to +6.2 points.');
  });

  it('accounts for an arm that has nothing to invent', () => {
    const facts = study([rate('invented', 20)]);
    for (const arm of facts.arms) arm.runs = [{ status: 'clean' }];
    expect(describeAsking(facts)).toMatch(
      / “B” had every tool needed, and so no rate of invented answers\.$/,
    );
  });
});

it.each(['#fff', '#000', '#ff0', '#17457f'])('makes the accent %s readable in both themes', (accent) => {
  for (const ground of ['#f3f1ea', '#1e2125'])
    expect(contrast(readable(accent, ground), ground)).toBeGreaterThan(4.5);
});

it('wraps any label to its room, and loses no letter', () => {
  const labels = fc.stringMatching(/^[\w /:.-]{0,120}$/);
  const holds = fc.property(labels, fc.integer({ min: 40, max: 300 }), (label, room) => {
    const lines = wrapText(label, room, 14);
    expect(lines.join('').replaceAll(' ', '')).toBe(label.replaceAll(' ', ''));
    for (const line of lines) expect(estimateWidth(line, 14)).toBeLessThanOrEqual(room);
  });
  fc.assert(holds, { seed: 19 });
});

it("escapes TeX's own characters in BibTeX", () => {
  const cover = { site: { title: 'A & B' }, hash: 'f'.repeat(64) };
  const entry = bibtex(cover, {
    id: 's',
    title: '50% of \\input{x}_$ }',
    method: { version: '1#' },
    date: '2026',
    ledger: [],
  });
  expect(entry).toContain('author = {{A \\& B}}');
  expect(entry).toContain(
    '50\\% of \\textbackslash{}input\\textbraceleft{}x\\textbraceright{}\\_\\$ \\textbraceright{}',
  );
});
