// What large studies store and publish: long records, and many long answers. It takes some minutes.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../src/digest/sha256.js';
import { weighFolder } from '../../src/release/host-limits.js';
import { AT_ONCE, measure, megabytes, scratch, startServer, TERCET } from './support/measure.js';

function describe(folder: string): string {
  const { bytes, files, largest } = weighFolder(folder);
  return `${megabytes(bytes)} in ${files} files, the largest ${megabytes(largest?.bytes ?? 0)}`;
}

const server = await startServer(0);
const baseUrl = `http://127.0.0.1:${server.port}/v1`;
const arm = {
  kind: 'openai',
  model: 'scripted',
  baseUrl,
  concurrency: AT_ONCE,
  minMsPerRow: 0,
  deterministic: true,
};

function makeStudy(name: string, rows: object[]): { root: string; run(arms: object): void } {
  const root = join(scratch, name);
  const dir = join(root, 'content', 'bench');
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(root, 'content', 'site.yaml'), 'pages: lean\n');
  writeFileSync(join(dir, 'questions.jsonl'), rows.map((row) => JSON.stringify(row)).join('\n'));
  return {
    root,
    run(arms) {
      writeFileSync(join(dir, 'study.yaml'), JSON.stringify({ dataset: 'questions.jsonl', arms }));
      measure([TERCET, 'run'], root);
    },
  };
}

/** 20 KB that no compression shortens by much more than it would prose. */
const makeRecord = (item: number): string =>
  Array.from({ length: 278 }, (_, line) =>
    sha256(`${item} ${line}`)
      .replace(/\d/g, (digit) => 'ghijklmnop'[Number(digit)] ?? '')
      .replace(/.{8}/g, '$& '),
  ).join('');

const records = makeStudy(
  'records',
  Array.from({ length: 2000 }, (_, item) => ({
    question: `What is the figure of item ${item}?`,
    context: `${makeRecord(item)} The figure is ${1000 + item}.`,
    reference: String(1000 + item),
  })),
);
const grounded = { ...arm, access: 'context' };
records.run({ a: grounded });
const first = weighFolder(join(records.root, 'runs')).bytes;
console.log(`2,000 records of 20 KB, one arm: ${describe(join(records.root, 'runs'))} (target: 50 MB)`);
records.run({ a: grounded, b: grounded });
const further = weighFolder(join(records.root, 'runs')).bytes - first;
console.log(`  a further arm: ${megabytes(further)} (target: under 5 MB)`);

const answers = makeStudy(
  'answers',
  Array.from({ length: 50_000 }, (_, item) => ({
    question: `What was the revenue of company ${item}?`,
    reference: String(1000 + item),
  })),
);
answers.run({ a: arm });
console.log(
  `50,000 answers of 500 characters: ${describe(join(answers.root, 'runs'))} (target: none over 24 MB)`,
);
server.stop();
measure([TERCET, 'publish'], answers.root);
console.log(
  `  its site, with pages: lean: ${describe(join(answers.root, 'dist'))} (target: none over 24 MB)`,
);
