import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { generate } from '../../content/filings/generate.js';
import { jsonLines } from '../support/workspace.js';

const rows = generate();
const figureOf = (context, item) =>
  Number(new RegExp(`\\. ${item} was \\$(\\d+) million`, 'i').exec(context)?.[1]);

describe('the filings generator', () => {
  it('writes the committed questions: 37 filings, 148 questions, 46 unanswerable', () => {
    expect(jsonLines(rows)).toBe(
      readFileSync(new URL('../../content/filings/questions.jsonl', import.meta.url), 'utf8'),
    );
    const unanswerable = rows.filter(({ answerable }) => !answerable);
    expect([new Set(rows.map(({ context }) => context)).size, rows.length, unanswerable.length]).toEqual([
      37, 148, 46,
    ]);
  });

  it('gives a reference exactly where the filing holds the figures', () => {
    for (const { question, context, reference } of rows) {
      const [, from, less] = /\((.*) minus (.*)\)/.exec(question) ?? /'s? (.*) in \d{4}/.exec(question);
      const figure = figureOf(context, from) - (less ? figureOf(context, less) : 0);
      expect(reference, question).toBe(Number.isNaN(figure) ? null : `$${figure} million`);
    }
  });
});
