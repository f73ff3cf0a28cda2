import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LATE_COMPOSITES, LATE_MARKS } from '../../src/editions/1/portable/form-tables.js';
import { DIGITS, LETTERS, MARKS, OTHER_NUMBERS } from '../../src/editions/1/portable/letter-tables.js';
import { exp, raise, sin } from '../../src/editions/1/portable/math.js';
import { IGNORABLE, PICTOGRAPHS } from '../../src/editions/1/portable/symbol-tables.js';
import { compose, decompose, lowerCase, toClass } from '../../src/editions/1/portable/unicode.js';

const SEEDED = { seed: 17, numRuns: 3000 };

// Only an engine with Unicode 17 can say what the tables should hold.
describe.skipIf(process.versions.unicode !== '17.0')("edition 1's own Unicode", () => {
  const codes = [...Array(0x110000).keys()].filter((code) => code < 0xd800 || code > 0xdfff);
  const assigned = codes
    .map((code) => String.fromCodePoint(code))
    .filter((char) => /[^\p{Cn}\p{Co}]/u.test(char));
  const all = codes.map((code) => String.fromCodePoint(code)).join('');

  it.each([
    ['L', [LETTERS]],
    ['M', [MARKS]],
    ['Nd', [DIGITS]],
    ['N', [DIGITS, OTHER_NUMBERS]],
    ['Default_Ignorable_Code_Point', [IGNORABLE]],
    ['Extended_Pictographic', [PICTOGRAPHS]],
  ])('has the characters of %s', (name, tables) => {
    const [ours, theirs] = [`[^${toClass(...tables)}]+`, `\\P{${name}}+`];
    expect(all.replace(new RegExp(ours, 'gu'), '') === all.replace(new RegExp(theirs, 'gu'), '')).toBe(true);
  });

  it('lowers and normalises every character as Unicode 17 does', () => {
    const text = assigned.join(' ');
    expect(lowerCase(text) === text.toLowerCase()).toBe(true);
    expect(compose(text) === text.normalize('NFC')).toBe(true);
    expect(decompose(text, 'NFKD') === text.normalize('NFKD')).toBe(true);
  });

  it('orders marks, composes and finds a final sigma as Unicode 17 does', () => {
    // Todhri's two composites are joined only where nothing stands between their parts.
    const late = `${LATE_MARKS} ${LATE_COMPOSITES}`.match(/\b(?!105[cde])\w+/g);
    const pool = [
      ...late.map((hex) => String.fromCodePoint(Number.parseInt(hex, 16))),
      ...'aeΣΣ. ʕ\u0301\u0323',
    ];
    const texts = fc.array(fc.constantFrom(...pool, ...'aeΣ'.repeat(10)), { maxLength: 6 });
    const agrees = (text) =>
      compose(text) === text.normalize('NFC') && lowerCase(text) === text.toLowerCase();
    fc.assert(
      fc.property(texts, (chars) => agrees(chars.join(''))),
      SEEDED,
    );
  });
});

describe("edition 1's own arithmetic", () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const isClose = (ours, theirs) => Math.abs(ours - theirs) <= 1e-12 * Math.max(1, Math.abs(theirs));

  it("is within rounding of the engine's", () => {
    const holds = (x, base, large) =>
      isClose(exp(x), Math.exp(x)) &&
      isClose(raise(base, x), base ** x) &&
      isClose(sin(large), Math.sin(large));
    fc.assert(fc.property(between(-20, 20), between(0.01, 1000), between(0, 1e12), holds), SEEDED);
    expect([raise(-2, 3), raise(2, -2), raise(0, 0.5), raise(-8, 0.5)]).toEqual([-8, 0.25, 0, Number.NaN]);
  });

  it.skipIf(!process.version.startsWith('v20.'))(
    'gives the very bits of Node 20 where intervals use exp',
    () => {
      for (let z = 1.9; z < 6; z += 0.001) expect(exp((-z * z) / 2)).toBe(Math.exp((-z * z) / 2));
    },
  );
});
