import { describe, expect, it } from 'vitest';
import { Chronology, formatBound } from '../../src/ledger/chronology.js';

const minute = (n) => new Date(Date.UTC(2026, 0, 1, 0, n)).toISOString();
const expecting = (rows) => ({ arm: 'b', against: 'a', outcome: 'wrong', rows });

/** A ledger in shorthand: `method:1,2` expects those rows, `import` starts an imported run, `wait` takes an hour. */
function read(script) {
  const lines = [];
  let now = 0;
  for (const word of script.split(' ')) {
    const [type, rows] = word.split(':');
    const at = minute(now);
    const line = {
      method: { method: { expectations: rows?.split(',').map(Number).map(expecting) ?? [] } },
      start: { run: 'b-1', arm: 'b' },
      import: { type: 'start', run: 'b-1', arm: 'b', source: {} },
      trial: { arm: 'b' },
      pause: { run: 'b-1' },
      seal: { run: 'b-1' },
      stamp: { type: 'timestamp', time: at },
    }[type];
    if (type === 'wait') now += 60;
    else lines.push({ type, seq: lines.length + 1, at, ...line });
  }
  return new Chronology(lines);
}

describe('what timestamps show', () => {
  it.each([
    ['method:1 start stamp seal stamp', 3],
    ['method:1 stamp wait start seal', 2],
    ['method:1 start stamp method:1,2 seal', 3],
    ['method:1 start seal stamp', undefined],
    ['method:1 start pause stamp seal', undefined],
    ['method:1 start wait stamp seal', undefined],
    ['method:1 trial start stamp seal', undefined],
    ['method start method:1 stamp seal', undefined],
    ['method:1 stamp import seal stamp', undefined],
    ['method:1,2 stamp method start stamp seal method:1 stamp', undefined],
    ['method:1,2 start stamp pause method:1 seal stamp', undefined],
  ])('in "%s", the expectation is shown to come first by line %s', (script, seq) => {
    expect(read(script).findProof(expecting(1))?.seq).toBe(seq);
  });

  it.each([
    ['method start stamp wait seal stamp trial', []],
    ['method import seal stamp', []],
    ['method start seal stamp', [[1, 3, 4]]],
    ['method start stamp seal', [[4, 4, undefined]]],
    [
      'method start stamp seal wait stamp draw',
      [
        [4, 4, 5],
        [6, 6, undefined],
      ],
    ],
  ])('"%s" has these gaps: %j', (script, gaps) => {
    expect(
      read(script)
        .listGaps()
        .map(({ from, to, until }) => [from, to, until?.seq]),
    ).toEqual(gaps);
  });

  it('never lets an old timestamp vouch for a newer method, series or run', () => {
    const old = 'method series start stamp seal stamp wait';
    expect(read(old).findRegistration().time).toBe(minute(0));
    expect(read(`${old} series`).findRegistration()).toBeUndefined();
    expect(read(`${old} method stamp`).findRegistration().time).toBe(minute(60));
    expect(read(`${old} start seal`).findSealing()).toBeUndefined();
  });

  it('rounds a bound up', () => {
    expect(formatBound({ time: '2026-12-31T23:59:59.001Z' })).toBe('2027-01-01 00:00:00 UTC');
  });
});
