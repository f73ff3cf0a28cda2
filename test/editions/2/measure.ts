import type { Gradable, Rules, Verdict } from '../../../src/editions/edition.js';
import { readRows } from '../rules/measure.js';

export type Sample = Gradable & { question: string; label: Verdict };

/** The reference with one number or one sign changed, in every way. */
export function alter(reference: string): string[] {
  const replace = (at: number, length: number, text: string): string =>
    reference.slice(0, at) + text + reference.slice(at + length);
  const numbers = [...reference.matchAll(/\d+/g)].map(({ 0: digits, index }) =>
    replace(index, digits.length, String(BigInt(digits) + 1n).padStart(digits.length, '0')),
  );
  const signs = [...reference.matchAll(/[-+]/g)].map(({ 0: sign, index }) =>
    replace(index, 1, sign === '-' ? '+' : '-'),
  );
  return [...numbers, ...signs, ...(/^[1-9]/.test(reference) ? [`-${reference}`] : [])];
}

/** Answers whose labels come from a dataset's own checker, or are known by construction. */
export function readSamples(folder: string): Record<string, Sample[]> {
  const read = (path: string) => readRows(folder, path) as unknown as Record<string, string>[];
  const solutions = read('gsm8k/test.jsonl').flatMap(({ question = '', answer = '' }): Sample[] => {
    const [response = '', reference = ''] = answer.split('\n#### ');
    const last = response.match(/-?\d[\d,]*(?:\.\d+)?|\.\d+/g)?.at(-1) ?? '';
    const endsOnAnswer = Number(last.replaceAll(',', '')) === Number(reference.replaceAll(',', ''));
    return endsOnAnswer ? [{ question, reference, response, label: 'correct' }] : [];
  });
  const box = (change: (reference: string) => string[], label: Verdict): Sample[] =>
    read('math/references.jsonl').flatMap(({ prompt: question = '', answer: reference = '' }) =>
      change(reference).map((one) => ({
        question,
        reference,
        response: `So it is $\\boxed{${one}}$.`,
        label,
      })),
    );
  const options = read('repeated/mmlu-gpt-4o.jsonl').map(
    (row): Sample => ({
      ...(row as unknown as Sample),
      label: row.score ? 'correct' : 'wrong',
    }),
  );
  return {
    GSM8K: readRows(folder, 'gsm8k/answers.jsonl'),
    "GSM8K's own solutions": solutions,
    MATH: readRows(folder, 'math/answers.jsonl'),
    "MATH-500's references": box((reference) => [reference], 'correct'),
    "MATH-500's references, altered": box(alter, 'wrong'),
    MMLU: options,
  };
}

export const listMisses = (rules: Rules, rows: Sample[]): Sample[] =>
  rows.filter((row) => (rules.grade(row).verdict === 'correct') !== (row.label === 'correct'));
