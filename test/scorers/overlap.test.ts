import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rougeL, tokenF1 } from '../../src/editions/2/scorers/overlap.js';

describe('token F1', () => {
  it.each([
    ['The Eiffel Tower!', 'eiffel tower', 1],
    ['in Paris, France', 'Paris', 0.5],
    ['cat cat cat', 'cat dog', 0.4],
    ["U.S. rock-'n'-roll", 'us rocknroll', 1],
    ['theatre', 'atre', 0],
    ['añejo', 'ñejo', 0],
    ['the', 'a', 1],
    ['', 'Paris', 0],
    ['constructor __proto__', 'constructor', 2 / 3],
  ])('of %j against %j is %d', (response, reference, score) => {
    expect(tokenF1(response, reference)).toBeCloseTo(score, 12);
  });
});

describe('ROUGE-L', () => {
  it.each([
    ['police kill the gunman', 'police killed the gunman', 0.75],
    ['the gunman kill police', 'police killed the gunman', 0.5],
    ['Привет, мир', 'привет мир!', 1],
    ['我爱北京', '我爱上海', 0.5],
    ['…', '…', 0],
  ])('of %j against %j is %d', (response, reference, score) => {
    expect(rougeL(response, reference)).toBeCloseTo(score, 12);
  });

  it('agrees with the plain table of common subsequences', () => {
    const words = fc.array(fc.constantFrom('x', 'y', 'z', 'w'), { minLength: 1, maxLength: 90, size: 'max' });
    const agrees = fc.property(words, words, (given, wanted) => {
      let row = Array(wanted.length + 1).fill(0);
      for (const word of given) {
        const next = [0];
        for (const [at, other] of wanted.entries())
          next.push(word === other ? row[at] + 1 : Math.max(next[at], row[at + 1]));
        row = next;
      }
      expect(rougeL(given.join(' '), wanted.join(' '))).toBe(
        (2 * row.at(-1)) / (given.length + wanted.length),
      );
    });
    fc.assert(agrees, { seed: 1, numRuns: 100 });
  });
});
