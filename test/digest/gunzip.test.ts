import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { gunzip } from '../../src/digest/gunzip.js';

const TEXT = Array.from({ length: 20_000 }, (_, n) => `line ${n}\n`).join('');
const PACKED = gzipSync(TEXT);
const cut = (bytes) => [bytes.subarray(0, 7), bytes.subarray(7, 5000), bytes.subarray(5000)];

describe.each([
  ["by the browser's streams", async () => {}],
  ["by Node's", () => import('../../src/store/engines.js')],
])('unpacking %s', (_, choose) => {
  it('joins the slices, and refuses a file that is cut short or is no gzip', async () => {
    await choose();
    expect(String(await buffer(gunzip(cut(PACKED))))).toBe(TEXT);
    await expect(buffer(gunzip(cut(PACKED.subarray(0, -20))))).rejects.toThrow('unexpected end');
    await expect(buffer(gunzip(cut(Buffer.from(TEXT))))).rejects.toThrow('header');
  });
});
