import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { canonical } from '../../src/digest/canonical.js';
import { digestChunks, lineBatches } from '../../src/digest/lines.js';
import { hashValue, sha256 } from '../../src/digest/sha256.js';
import { DATA, lacksData } from '../support/needs.js';

const SEEDED = { seed: 8785, numRuns: 200 };

describe.skipIf(lacksData)("RFC 8785's published vectors", () => {
  it('gives each output byte for byte', () => {
    const names = readdirSync(join(DATA, 'jcs', 'input'));
    expect(names.length).toBeGreaterThan(0);
    for (const name of names) {
      const value = JSON.parse(readFileSync(join(DATA, 'jcs', 'input', name), 'utf8'));
      expect(Buffer.from(canonical(value)), name).toEqual(readFileSync(join(DATA, 'jcs', 'output', name)));
    }
  });
});

describe('canonical JSON', () => {
  it('sorts keys by UTF-16 code units, even keys that look like numbers', () => {
    expect(canonical({ '\uffff': 1, '😀': 2, 9: 3, 10: 4 })).toBe('{"10":4,"9":3,"😀":2,"\uffff":1}');
  });

  it('writes numbers as ECMAScript does, and refuses those that JSON lacks', () => {
    expect(canonical([-0, 1e21, 1e-7, 0.000001, 100])).toBe('[0,1e+21,1e-7,0.000001,100]');
    expect(() => canonical({ a: Number.NaN })).toThrow(RangeError);
  });

  it('gives one digest whatever the order of keys', () => {
    const check = (record) => {
      expect(hashValue(Object.fromEntries(Object.entries(record).reverse()))).toBe(hashValue(record));
    };
    fc.assert(fc.property(fc.dictionary(fc.string(), fc.jsonValue()), check), SEEDED);
  });

  it('is unchanged by parsing and writing it again', () => {
    const check = (value) => {
      expect(canonical(JSON.parse(canonical(value)))).toBe(canonical(value));
    };
    fc.assert(fc.property(fc.jsonValue(), check), SEEDED);
  });
});

describe('a file in pieces', () => {
  const line = fc.string({ unit: 'grapheme', minLength: 1 });

  it('has the same hash and the same lines wherever it is cut, even inside a character', async () => {
    const check = async (lines, size) => {
      const text = `${lines.join('\n')}\n`;
      const bytes = Buffer.from(text);
      const pieces = [];
      for (let at = 0; at < bytes.length; at += size) pieces.push(bytes.subarray(at, at + size));
      const read = [];
      for await (const batch of lineBatches(pieces)) read.push(...batch);
      const native = createHash('sha256').update(bytes).digest('hex');
      expect(read).toEqual(lines);
      expect(await digestChunks(pieces)).toEqual({ sha256: native, bytes: bytes.length });
      expect(sha256(text)).toBe(native);
    };
    const cuts = fc.integer({ min: 1, max: 9 });
    await fc.assert(fc.asyncProperty(fc.array(line, { minLength: 1 }), cuts, check), SEEDED);
  });
});
