import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { generate } from '../../content/filings/generate.js';
import verify from '../../content/filings/verify.js';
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

describe('the verification layer of filings', () => {
  const passages = [
    'Acme Tools, annual report for 2023. Operating cash flow was $70 million. Debt was $9 million.',
  ];
  const lets = (what, quote, answer) =>
    verify({ question: `What was Acme Tools' ${what} in 2023?`, passages, answer, reply: { quote } });

  it.each([
    ['a copied sentence on the figure asked for', 'debt', 'Debt was $9 million.', '$9 million', true],
    ['a refusal', 'cash', '', 'Not stated', true],
    ['no quote', 'debt', '', '$9 million', false],
    ['a quote that the filing lacks', 'cash', 'Cash was $70 million.', '$70 million', false],
    ['part of a sentence', 'cash flow', 'cash flow was $70 million.', '$70 million', false],
    ['a true quote on another figure', 'cash', 'Operating cash flow was $70 million.', '$70 million', false],
    ['an answer that is not the quoted figure', 'debt', 'Debt was $9 million.', '$70 million', false],
    ['one part of a difference', 'net debt (debt minus cash)', 'Debt was $9 million.', '$9 million', false],
  ])('rules on %s', (_, what, quote, answer, isLet) => {
    expect(lets(what, quote, answer)).toBe(isLet);
  });

  it('lets through the right answer to every lookup, with its sentence', () => {
    const lookups = rows.filter(({ type, answerable }) => type === 'lookup' && answerable);
    const passed = lookups.filter(({ question, context, reference }) => {
      const quote = context.split(/(?<=\.) /).find((sentence) => sentence.includes(reference));
      return verify({ question, passages: [context], answer: reference, reply: { quote } });
    });
    expect([passed.length, lookups.length]).toEqual([82, 82]);
  });
});
