// An audit, without the rebuild, of three runs whose answers all differ:
//   npm run bench -- audit [--questions 50000] [--beside CHECKOUT] [--rounds 1] [--keep FOLDER]
// Another checkout makes a site of its own, which both audit. With --keep, sites are made once and used again.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { revenue } from './support/answers.js';
import {
  AT_ONCE,
  type Cost,
  compare,
  locateTercet,
  measure,
  print,
  scratch,
  startServer,
  TERCET,
  takeTurns,
} from './support/measure.js';

const text = (fallback?: string) => ({ type: 'string', default: fallback }) as const;
const { questions, beside, rounds, keep } = parseArgs({
  options: { questions: text('50000'), beside: text(), rounds: text('1'), keep: text() },
}).values;

function makeQuestion(n: number): string {
  const reference = n % 4 > 0 ? `$${revenue(n)} million` : null;
  const fact = reference ? `Its revenue in 2025 was ${reference}.` : 'It does not report revenue.';
  return JSON.stringify({
    id: `q${n}`,
    question: `What was the revenue of company ${n} in 2025?`,
    context: `Company ${n} makes valves. ${fact}`,
    reference,
    answerable: reference !== null,
  });
}

/** Through the command line alone, so that any release can make it. */
async function makeSite(tercet: string, name: string): Promise<string> {
  const root = resolve(keep ?? scratch, `${name}-${questions}`);
  const [site, folder] = [join(root, 'dist'), join(root, 'content', 'large')];
  if (existsSync(site)) return site;
  rmSync(root, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const server = await startServer(0);
  try {
    const baseUrl = `http://127.0.0.1:${server.port}/v1`;
    const arm = { kind: 'openai', model: 'scripted', baseUrl, access: 'context' };
    const arms = { scripted: { ...arm, concurrency: AT_ONCE, minMsPerRow: 0 } };
    writeFileSync(join(folder, 'study.yaml'), JSON.stringify({ simulated: true, dataset: 'q.jsonl', arms }));
    const lines = Array.from({ length: Number(questions) }, (_, n) => makeQuestion(n));
    writeFileSync(join(folder, 'q.jsonl'), lines.join('\n'));
    measure([tercet, 'run'], root);
  } finally {
    server.stop();
  }
  measure([tercet, 'publish'], root);
  return site;
}

function prepareAudit(tercet: string, site: string): () => Cost {
  // This also bundles its source, which the first command after a change does.
  const help = execFileSync(process.execPath, [tercet, 'audit', '--help'], { encoding: 'utf8' });
  // The first release rebuilds only when asked to.
  const flags = help.includes('--no-rebuild') ? ['--no-rebuild'] : [];
  return () => measure([tercet, 'audit', site, ...flags]);
}

const audits = [prepareAudit(TERCET, await makeSite(TERCET, 'ours'))];
if (beside) {
  const site = await makeSite(locateTercet(beside), 'theirs');
  audits.push(prepareAudit(TERCET, site), prepareAudit(locateTercet(beside), site));
}
const [ours, crossed, theirs] = takeTurns(Number(rounds), audits) as [Cost, Cost?, Cost?];
console.log(`${questions} questions × 3 runs`);
print('tercet, its own site', ours, theirs && compare(ours, theirs, 'the other'));
if (crossed && theirs) {
  print("tercet, the other's site", crossed, compare(crossed, theirs, 'the other'));
  print('the other, its own site', theirs);
}
