import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { startPagesThread, startRulesThread, threads } from '../../src/audit/node/threads.js';
import { checkPages } from '../../src/audit/site/pages/batches.js';
import { doJob } from '../../src/audit/study/threads/job.js';
import { SharedRules } from '../../src/audit/study/threads/shared-rules.js';
import { EDITIONS, NEWEST } from '../../src/editions/index.js';
import { ROOT } from '../support/needs.js';
import { Forger } from './forger.js';
import { audited, faultsOf } from './site.js';

const RUN = 'artifacts/open/steady-1';
const GRADING = { kind: 'rules' };
const JOB = {
  edition: 2,
  how: 'grade',
  options: GRADING,
  tasks: [{ row: { reference: '7', response: 'It is 7.' }, quotes: [], record: ['There are 7.'] }],
};

const TRUTH = { claims: new Map(), unknown: new Set(), stated: new Set(), claimed: new Set() };
const lend = (some) => ({ threads: { forRows: () => [], forPages: () => [], ...some } });
const real = [startRulesThread(), startRulesThread()];
afterAll(() => {
  for (const thread of real) thread.stop();
});

/** A thread that gives a verdict and a trace which no rule would, so that their use shows. */
const MARKED = { grade: { verdict: 'correct', reason: 'marked' }, trace: { by: 'quote', spans: [] } };
const marking = { run: async ({ tasks }) => tasks.map(() => MARKED), stop() {} };

describe('an audit on several threads', () => {
  const FORGERIES = {
    'no forgery': (forger) => forger.reseal(),
    'edited, repeated and damaged answers': (forger) =>
      forger
        .replace(`${RUN}/responses.jsonl`, '"reply":"1002"', '"reply":"2001"')
        .rows('artifacts/open/steady-2/responses.jsonl', (rows) => [rows[3], 'no row', ...rows])
        .reseal(),
    'files that fail their hashes, over several batches': (forger) =>
      forger
        .rows(`${RUN}/responses.jsonl`, (rows) => Array(30).fill(rows).flat().reverse())
        .replace('artifacts/open/steady-2/grades.jsonl', '"correct"', '"wrong"')
        .remove('artifacts/open/steady-3/responses.jsonl'),
  };

  it.each(Object.entries(FORGERIES))('gives the report of one thread, with %s', async (name, forge) => {
    const { files } = forge(Forger.lean());
    const results = [];
    const watched = real.map(({ run }) => ({
      async run(job) {
        results.push(await run(job));
        return results.at(-1);
      },
      stop() {},
    }));
    const report = await audited(files, lend({ forRows: () => watched }));
    expect(JSON.stringify(report)).toBe(JSON.stringify(await audited(files)));
    expect(report.ok).toBe(name === 'no forgery');
    expect(results.flat().length).toBeGreaterThan(8);
  });

  it('gives the report of one thread for pages, with more faults than it lists', async () => {
    const forger = Forger.lean();
    const pages = [...forger.files.keys()].filter((path) => path.endsWith('.html'));
    // The padding makes many batches, and the first is the slowest.
    for (const [at, path] of pages.entries()) {
      const added = at === 1 ? '<div>'.repeat(500) : `<p>It scored 9${at}.5%.</p>`;
      forger.replace(
        path,
        '</main>',
        `${added}${'<br>'.repeat(at === 0 ? 200_000 : 0)}${' '.repeat(100_000)}</main>`,
      );
    }
    const { files } = forger.reseal();
    const results = [];
    const forPages = (_, truth) =>
      [startPagesThread(truth), startPagesThread(truth)].map(({ run, stop }) => ({
        stop,
        run: (job) => run(job).then((result) => results.push(result) && result),
      }));
    const report = await audited(files, lend({ forPages }));
    expect(JSON.stringify(report)).toBe(JSON.stringify(await audited(files)));
    expect(results.filter((result) => result.count > 0).length).toBeGreaterThan(3);
    expect(report.faultCount).toBe(pages.length);
    expect(report.faults.map(({ file }) => file)).toEqual(pages.sort().slice(0, 11));
  });

  it('takes its grades from the threads', async () => {
    // Edition 1 tries a run that fails once more by its variant, and reports the first try only if both fail.
    const { files } = FORGERIES['edited, repeated and damaged answers'](Forger.lean());
    const report = await audited(files, lend({ forRows: () => [marking] }));
    expect(faultsOf(report)).toMatch(/wrong-grade .* marked/);
  });

  it('does the work of a thread that has died', async () => {
    const dead = startRulesThread();
    dead.stop();
    const { files } = Forger.lean();
    expect(await audited(files, lend({ forRows: () => [dead], forPages: () => [dead] }))).toEqual(
      await audited(files),
    );
  });

  it('starts none for a small study', () => {
    expect([threads.forRows(20_000), threads.forPages(1999, TRUTH)]).toEqual([[], []]);
  });

  it('has its entries in the bundled command line', async () => {
    const script = "import('./bin/compiled.js').then((one) => one.compiledMain()).then(console.log)";
    const main = execFileSync(process.execPath, ['-e', script], { cwd: ROOT, encoding: 'utf8' }).trim();
    const ask = (entry, job) => {
      const worker = new Worker(new URL(entry, main), { execArgv: [], workerData: { truth: TRUTH } });
      onTestFinished(() => worker.terminate());
      worker.postMessage(job);
      return once(worker, 'message');
    };
    expect(await ask('rules-thread.mjs', JOB)).toEqual([doJob(JOB)]);
    const pages = [{ path: 'index.html', text: '<p>It scored 93%.</p>', own: [] }];
    expect(await ask('pages-thread.mjs', pages)).toEqual([{ ...(await checkPages(pages, TRUTH)), count: 1 }]);
  });
});

describe('rules that are shared with threads', () => {
  const question = {
    id: 'q',
    question: 'How many?',
    reference: ['7'],
    context: '7 in all.',
    answerable: true,
  };
  const arm = { kind: 'module', access: 'context', answerIn: 'text' };
  const row = {
    id: 'q',
    at: '',
    ms: 1,
    protocol: 'program',
    request: {},
    reply: { answer: '8', quotes: ['7'] },
  };

  async function send(edition) {
    const shared = new SharedRules({ edition, grading: GRADING }, [marking]);
    const sent = shared.send([row], { arm, set: { questions: [question], indexOfId: new Map([['q', 0]]) } });
    await sent.done;
    sent.turnTo(0);
    return shared.edition;
  }

  it.each(EDITIONS)('guess what edition $number asks of them', async (own) => {
    const edition = await send(own);
    const { ruling, trace } = edition.gradeRow(question, row, arm, { edition, grading: GRADING });
    expect([ruling.reason, trace]).toEqual(['marked', MARKED.trace]);
  });

  it('use a result for no other arguments than its own', async () => {
    const { rules } = await send(NEWEST);
    const item = { question: 'How many?', reference: ['7'], response: '8' };
    expect(rules.grade(item, GRADING)).toBe(MARKED.grade);
    const others = [
      [{ ...item, response: '9' }, GRADING],
      [{ ...item, reference: ['7', '8'] }, GRADING],
      [{ ...item, question: undefined }, GRADING],
      [{ ...item, choices: ['7', '8'] }, GRADING],
      [item, { ...GRADING, tolerance: 0.5 }],
    ];
    for (const given of others) expect(rules.grade(...given)).toEqual(NEWEST.rules.grade(...given));
    const claimed = { question: 'How many?', reference: ['7'], answer: '8', quotes: ['7'] };
    expect(rules.traceToRecord(claimed, [question.context], GRADING)).toBe(MARKED.trace);
    expect(rules.traceToRecord(claimed, ['Nothing.'], GRADING)).toBeNull();
  });
});
