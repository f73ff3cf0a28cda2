import { readFileSync } from 'node:fs';

const RECORDS: string[] = JSON.parse(readFileSync(new URL('records.json', import.meta.url), 'utf8'));
const COMMON = new Set(['the', 'has', 'were', 'called', 'name', 'number', 'euros']);

const stemsOf = (text: string): string[] =>
  (text.toLowerCase().match(/[a-z]{3,}/g) ?? [])
    .filter((word) => !COMMON.has(word))
    .map((word) => word.slice(0, 4));

/** The record that shares the most words with the query. */
export function search({ query }: { query: string }): string {
  const wanted = new Set(stemsOf(query));
  const shared = RECORDS.map((record) => stemsOf(record).filter((stem) => wanted.has(stem)).length);
  const most = Math.max(...shared);
  return (most > 0 && RECORDS[shared.indexOf(most)]) || 'No result.';
}

/** Sums of products and quotients, without brackets. */
export function calculator({ expression }: { expression: string }): string {
  const text = expression.replace(/[\s,]/g, '');
  if (!/^-?\d+(\.\d+)?([-+*/]\d+(\.\d+)?)*$/.test(text)) throw new Error('Use only numbers and + - * /.');
  let sum = 0;
  for (const term of text.split(/(?=[-+])/)) {
    const [first, ...factors] = term.split(/(?=[*/])/);
    let product = Number(first);
    for (const factor of factors) {
      const value = Number(factor.slice(1));
      product = factor.startsWith('*') ? product * value : product / value;
    }
    sum += product;
  }
  return String(sum);
}
