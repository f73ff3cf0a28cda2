import { parseArgs } from 'node:util';
import { openChat } from '../../src/arms/index.js';
import { sha256 } from '../../src/digest/sha256.js';
import type { Grader } from '../../src/editions/edition.js';
import { NEWEST } from '../../src/editions/index.js';
import { isHeldOut, readRows } from '../../test/editions/rules/measure.js';

const text = { type: 'string' } as const;
const { values } = parseArgs({ options: { model: text, 'base-url': text, 'api-key-env': text, rows: text } });
const { model, 'base-url': baseUrl, 'api-key-env': apiKeyEnv } = values;
if (!model || !baseUrl) {
  console.error('Name the judge with --model and --base-url.');
  process.exit(2);
}

const rows = readRows(process.env.TERCET_DATA ?? '../shared/data', 'evouna/nq.jsonl')
  .filter(isHeldOut)
  .map((row) => ({ ...row, order: sha256(row.question + row.response) }))
  .sort((a, b) => (a.order < b.order ? -1 : 1))
  .slice(0, Number(values.rows ?? 150));
const questions = rows.map(({ question, reference }, index) => ({
  id: String(index),
  question,
  reference,
  answerable: true,
}));

const judged = new Map<string, string>();
const judge: Grader = {
  edition: NEWEST,
  grading: { kind: 'judge', model, send: 'all', parameters: { temperature: 0 } },
  judged,
};
const awaited = [
  ...rows.flatMap((row) => NEWEST.rule(row, judge).awaited ?? []),
  ...NEWEST.probe(questions, judge).awaited,
];

const client = openChat({ model, baseUrl, apiKeyEnv }, 'the judge');
const { signal } = new AbortController();
for (const { key, body } of awaited) {
  if (judged.has(key)) continue;
  const { reply } = await client.send(body, { run: 0, signal, draining: signal, attempt() {} }, 'judge');
  judged.set(key, NEWEST.judge.readWord(reply));
}
await client.close();

const rules: Grader = { edition: NEWEST, grading: { kind: 'rules' } };
for (const [name, grader] of Object.entries({ [model]: judge, rules })) {
  const graded = rows.map((row) => ({
    right: row.label === 'correct',
    verdict: NEWEST.rule(row, grader).verdict,
  }));
  const agreed = graded.filter(({ right, verdict }) => verdict && right === (verdict === 'correct'));
  const wrong = graded.filter(({ right }) => !right);
  const credited = wrong.filter(({ verdict }) => verdict === 'correct');
  const { probes, failures } = NEWEST.probe(questions, grader);
  console.log(
    `${name}: agrees on ${agreed.length} of ${rows.length};`,
    `credits ${credited.length} of ${wrong.length} wrong answers;`,
    `no verdict on ${graded.filter(({ verdict }) => !verdict).length};`,
    `passes ${probes - failures.length} of ${probes} probes`,
  );
}
