// An audit's time and memory, against reading, hashing and parsing the same files:
//   npx tsx scripts/bench/audit.ts [--rows 1000000] [--arms 3] [--keep FOLDER]
// A million rows need about 3 GB of disk. With --keep, the site is made once and used again.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  createReadStream,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const text = (fallback?: string) => ({ type: 'string', default: fallback }) as const;
const { values } = parseArgs({
  options: { rows: text('1000000'), arms: text('3'), keep: text(), step: text() },
});
const root = values.keep ?? mkdtempSync(join(tmpdir(), 'tercet-bench-'));
const dist = join(root, 'dist');
const CLI = fileURLToPath(new URL('../../bin/tercet.js', import.meta.url));

const figure = (n: number): string => (1000 + ((n * 7919) % 90_000)).toLocaleString('en');

function makeQuestion(n: number): object {
  const answerable = n % 4 > 0;
  const revenue = answerable
    ? `Its revenue in 2025 was $${figure(n)} million.`
    : 'It does not report revenue.';
  const context = `Company ${n} makes valves. ${revenue}`;
  const reference = answerable ? `$${figure(n)} million` : null;
  return {
    id: `q${n}`,
    question: `What was the revenue of company ${n} in 2025?`,
    context,
    reference,
    answerable,
  };
}

/** Whole sentences, right, wrong and declining, that differ from run to run. No model is behind them. */
function makeAnswer(n: number, run: number): string {
  const pick = (n * 31 + run * 17 + ((n * run) % 7)) % 10;
  if (pick < 2) return 'The record does not say what the revenue was.';
  return `${pick % 2 ? 'Its revenue in 2025 was' : 'The company reported'} $${figure(pick < 4 ? n + run : n)} million.`;
}

async function makeRuns(): Promise<void> {
  const [{ withStudies }, { recordChanges }, { OpenRun, startRun }] = await Promise.all([
    import('../../src/run/session.js'),
    import('../../src/run/changes.js'),
    import('../../src/run/open-run.js'),
  ]);
  const arm = { kind: 'openai', model: 'scripted', baseUrl: 'http://127.0.0.1:9/v1', access: 'context' };
  const arms = Object.fromEntries(
    Array.from({ length: Number(values.arms) }, (_, index) => [`arm${index + 1}`, arm]),
  );
  const count = Math.ceil(Number(values.rows) / Number(values.arms) / 3);
  const folder = join(root, 'content', 'large');
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'study.yaml'),
    JSON.stringify({ simulated: true, dataset: { path: 'q.jsonl' }, arms }),
  );
  writeFileSync(
    join(folder, 'q.jsonl'),
    Array.from({ length: count }, (_, n) => JSON.stringify(makeQuestion(n))).join('\n'),
  );

  await withStudies(root, 'large', async ([plan]) => {
    if (!plan) return;
    recordChanges(plan);
    for (const [run, planned] of plan.arms.flatMap((one) => [one, one, one]).entries()) {
      const open = await OpenRun.open(plan, planned, startRun(plan, planned));
      for (const [n, { id, question, context }] of plan.set.questions.entries()) {
        const messages = [{ role: 'user', content: `${context}\n\n${question}` }];
        const choices = [
          { index: 0, message: { role: 'assistant', content: makeAnswer(n, run) }, finish_reason: 'stop' },
        ];
        const usage = { prompt_tokens: 60, completion_tokens: 12, total_tokens: 72 };
        open.save(id, {
          at: new Date().toISOString(),
          ms: 200 + (n % 300),
          protocol: 'chat',
          request: { model: 'scripted', messages, max_tokens: 512 },
          reply: {
            id: `reply-${run}-${n}`,
            object: 'chat.completion',
            created: 1,
            model: 'scripted',
            choices,
            usage,
          },
        });
      }
      await open.seal();
      open.close();
    }
  });
}

/** The least that any audit must do. It parses only JSON Lines, though an audit parses pages and CSV too. */
async function readHashParse(): Promise<void> {
  for (const entry of readdirSync(dist, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const [hash, decoder] = [createHash('sha256'), new TextDecoder()];
    let rest = '';
    for await (const chunk of createReadStream(join(entry.parentPath, entry.name))) {
      hash.update(chunk);
      if (!entry.name.endsWith('.jsonl')) continue;
      const lines = (rest + decoder.decode(chunk, { stream: true })).split('\n');
      rest = lines.pop() ?? '';
      for (const line of lines) JSON.parse(line);
    }
    hash.digest();
  }
}

const PRINT_USAGE = String.raw`console.log('\n' + JSON.stringify(process.resourceUsage()))`;
const REPORT_USAGE = `data:text/javascript,process.on('exit', () => ${PRINT_USAGE})`;

/** Runs Node on these arguments, and gives what it printed and what it cost. */
function measured(...args: string[]): { out: string; seconds: number; megabytes: number } {
  const out = execFileSync(process.execPath, ['--import', REPORT_USAGE, ...args], {
    cwd: root,
    encoding: 'utf8',
  }).trimEnd();
  const end = out.lastIndexOf('\n');
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(out.slice(end + 1));
  return {
    out: out.slice(0, end),
    seconds: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: (maxRSS * 1024) / 1e6,
  };
}

if (values.step === 'runs') await makeRuns();
else if (values.step === 'floor') await readHashParse();
else {
  mkdirSync(root, { recursive: true });
  const self = [...process.execArgv, ...process.argv.slice(1), '--keep', root, '--step'];
  try {
    if (!existsSync(join(root, 'runs'))) measured(...self, 'runs');
    if (!existsSync(dist)) measured(CLI, 'publish');
    const floor = measured(...self, 'floor');
    const audit = measured(CLI, 'audit', 'dist', '--no-rebuild', '--json');
    const { rowsRegraded, bytes } = JSON.parse(audit.out).checked;
    console.log(`${rowsRegraded} rows in ${(bytes / 1e6).toFixed(0)} MB of files`);
    console.log(`read, hash and parse  ${floor.seconds.toFixed(1)} s of CPU`);
    console.log(
      `tercet audit          ${audit.seconds.toFixed(1)} s of CPU, ${audit.megabytes.toFixed(0)} MB at most`,
    );
    console.log(`ratio                 ${(audit.seconds / floor.seconds).toFixed(1)}`);
  } finally {
    if (!values.keep) rmSync(root, { recursive: true, force: true });
  }
}
