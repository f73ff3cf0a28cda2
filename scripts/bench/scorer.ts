// A module scorer's cost for one row, beside the same function outside the sandbox.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startThread } from '../../src/sandbox/node/thread.js';
import { Sandbox } from '../../src/sandbox/sandbox.js';
import { bundleModule } from '../../src/scorers/bundle.js';

const ROWS = 10_000;
const BATCH = 200;
const SOURCE = `
const toTokens = (text) => text.toLowerCase().replace(/[^\\w\\s]/g, '').split(/\\s+/).filter(Boolean);
export default function f1({ response, reference }) {
  const [given, wanted] = [toTokens(response), toTokens(reference)];
  const left = new Map();
  for (const token of wanted) left.set(token, (left.get(token) ?? 0) + 1);
  const shared = given.filter((token) => left.get(token) > 0 && left.set(token, left.get(token) - 1)).length;
  return (2 * shared) / (given.length + wanted.length);
}`;

const inputs = Array.from({ length: ROWS }, (_, n) => ({
  question: `Who kept the lighthouse in the year ${n}?`,
  context: '',
  reference: `the keeper of station ${n}`,
  response: `In that year the lighthouse was kept, as far as the records show, by the keeper of station ${n % 7}.`,
  fields: {},
}));

const dir = mkdtempSync(join(tmpdir(), 'tercet-bench-'));
writeFileSync(join(dir, 'f1.js'), SOURCE);
const { text } = await bundleModule('f1.js', dir, 'the benchmark').finally(() =>
  rmSync(dir, { recursive: true }),
);

const direct = new Function(`${text}; return scorer.default;`)() as (input: unknown) => number;
let began = performance.now();
const expected = inputs.map(direct);
const bare = (performance.now() - began) / ROWS;

began = performance.now();
const sandbox = new Sandbox(startThread, text);
const results = [];
for (let at = 0; at < ROWS; at += BATCH) results.push(...(await sandbox.score(inputs.slice(at, at + BATCH))));
const boxed = (performance.now() - began) / ROWS;
sandbox.close();

if (results.some((result, index) => !('value' in result) || result.value !== expected[index]))
  throw new Error('The sandbox gave other scores.');
console.log(
  `${boxed.toFixed(3)} ms a row in the sandbox, with its start (target: under 0.5); ` +
    `${Math.round(boxed / bare)} times the same function outside it.`,
);
