import { describe, expect, it } from 'vitest';
import { Forger } from './forger.js';
import { audited, faultsOf } from './site.js';

const OPEN = 'artifacts/open';
const SECRET = 'artifacts/secret';
const ROW_FILES = ['responses.jsonl', 'grades.jsonl', 'outcomes.jsonl'];

const sealOf = (lines, run) => lines.find((line) => line.type === 'seal' && line.run === run);
const amendmentIn = (lines) => lines.find((line) => line.amendment).amendment;
const methodsIn = (lines) => lines.filter((line) => line.type === 'method').map((line) => line.method);
const amended = (forger, run) => `${OPEN}/amendments/${forger.lines(`${OPEN}/ledger.jsonl`).length}/${run}`;
const inventedIn = (rows) => rows.find((row) => row.outcome === 'invented');
const standing = (forger, change) =>
  forger.json('release.json', ({ studies }) => Object.assign(studies[0].standing, change));

function copyRun(forger, folder, from, to, names) {
  for (const name of names) forger.write(`${folder}/${to}/${name}`, forger.text(`${folder}/${from}/${name}`));
}

function passEverything(lines, run) {
  const regraded = amendmentIn(lines).regraded.find((entry) => entry.run === run);
  for (const { checks } of [sealOf(lines, run), regraded]) {
    checks.forEach(({ id, measured }, index) => {
      checks[index] = { id, measured, status: 'passed' };
    });
  }
}

const FORGERIES = {
  'an edited answer': [
    (f) => f.replace(`${OPEN}/steady-1/responses.jsonl`, '"reply":"1002"', '"reply":"2001"'),
    /wrong-grade artifacts\/open\/steady-1\/grades.jsonl, line \d: .*q2.* 2001 → 1002/,
  ],
  'a changed verdict': [
    (f) =>
      f.rows(`${amended(f, 'shaky-2')}/grades.jsonl`, (rows) =>
        Object.assign(inventedIn(rows), { verdict: 'declined' }),
      ),
    /wrong-grade .*shaky-2\/grades.jsonl.* another verdict. answered → declined/,
  ],
  'a changed outcome': [
    (f) => f.replace(`${amended(f, 'shaky-2')}/outcomes.jsonl`, '"invented"', '"correctly_declined"'),
    /wrong-grade .*shaky-2\/outcomes.jsonl.* another outcome. invented → correctly_declined/,
  ],
  'a verdict added with no answer': [
    (f) => f.rows(`${OPEN}/steady-1/outcomes.jsonl`, (rows) => [...rows, rows[0]]),
    /wrong-grade .* rows that no answer accounts for. 8 lines → 9 lines/,
  ],
  'a question dropped from a run': [
    (f) => {
      const at = f.lines(`${OPEN}/shaky-2/responses.jsonl`).findIndex(({ id }) => id === 'q7');
      const paths = [
        ...ROW_FILES.map((name) => `${OPEN}/shaky-2/${name}`),
        ...ROW_FILES.slice(1).map((name) => `${amended(f, 'shaky-2')}/${name}`),
      ];
      for (const path of paths) f.rows(path, (rows) => rows.toSpliced(at, 1));
      f.json(`${OPEN}/shaky-2/manifest.json`, (manifest) => manifest.rows--);
    },
    /wrong-check .* shaky-2 fails the check complete.*q7 has no answer/,
  ],
  'a question dropped by an amendment': [
    (f) => f.questions('open', (questions) => questions.filter(({ id }) => id !== 'q7')),
    /wrong-questions .* not the questions that the settings of \w+ say it was asked/,
  ],
  'a question reworded by an amendment': [
    (f) =>
      f.questions('open', (questions) =>
        questions.map((one) => ({ ...one, question: `${one.question} Guess.` })),
      ),
    /wrong-questions .* not the questions that the settings/,
  ],
  'a reference changed with no new grades': [
    (f) =>
      f.questions('open', (questions) =>
        questions.map((one) => (one.id === 'q2' ? { ...one, reference: '9' } : one)),
      ),
    /wrong-grade .*q2 again gives another verdict. wrong → correct/,
  ],
  'a copied run': [
    (f) => {
      copyRun(f, OPEN, 'steady-2', 'steady-3', ROW_FILES);
      copyRun(f, amended(f, '').slice(0, -1), 'steady-2', 'steady-3', ROW_FILES.slice(1));
    },
    /wrong-check .* steady-3 fails the check fresh.*the very reply that steady-2 got/,
  ],
  'a void run called clean, without its files': [
    (f) => f.ledger('open', (lines) => passEverything(lines, 'shaky-1')),
    /missing-file artifacts\/open\/shaky-1\/manifest.json/,
  ],
  'a void run called clean, with its files': [
    (f) => {
      for (const [path, bytes] of Forger.workspace().files) {
        if (path.includes('/shaky-1/')) f.write(path.replace(/^runs/, 'artifacts'), bytes);
      }
      f.ledger('open', (lines) => passEverything(lines, 'shaky-1'));
    },
    /wrong-check .* shaky-1 fails the check no-blanks.*q1 has no visible answer/,
  ],
  'a failed check left out of the ledger': [
    (f) => f.ledger('open', (lines) => sealOf(lines, 'shaky-1').checks.splice(4, 1).length),
    /wrong-check .* does not give each check of shaky-1 once/,
  ],
  'a clean run called void, with its files left': [
    (f) =>
      f.ledger('open', (lines) =>
        Object.assign(amendmentIn(lines).regraded[0].checks[4], { status: 'failed' }),
      ),
    /extra-file artifacts\/open\/.*the gate does not publish this file/,
  ],
  'a run removed from the middle of the ledger': [
    (f) => f.ledger('open', (lines) => lines.filter((line) => line.run !== 'shaky-1')),
    /broken-ledger artifacts\/open\/ledger.jsonl, line \d+: The run shaky-1 is missing/,
  ],
  'a bad run passed off as unfinished': [
    (f) =>
      f.ledger('open', (lines) => {
        const amendment = amendmentIn(lines);
        amendment.regraded = amendment.regraded.filter(({ run }) => run !== 'shaky-1');
        return lines.filter((line) => line !== sealOf(lines, 'shaky-1'));
      }),
    /abandoned-run artifacts\/open\/ledger.jsonl, line \d+: shaky-1 was never sealed/,
  ],
  'a threshold moved after the runs': [
    (f) =>
      f.ledger('open', (lines) => {
        const moved = structuredClone({ ...lines.at(-1), amendment: undefined });
        moved.method.grader.tolerance = 0.9;
        return [...lines, moved];
      }),
    /broken-ledger .* The method changed with no amendment: the grader changed/,
  ],
  'a threshold moved in the first line of the ledger': [
    (f) =>
      f.ledger('open', (lines) => {
        for (const method of methodsIn(lines)) method.arms[0].minMsPerRow = 60_000;
      }),
    /wrong-check .* steady-1 fails the check time-floor/,
  ],
  'an amendment that hides the rows it moved': [
    (f) =>
      f.ledger('open', (lines) => {
        for (const entry of amendmentIn(lines).regraded) entry.moved = 0;
      }),
    /wrong-amendment .* how many rows of steady-1 moved. 1 → 0/,
  ],
  'an arm relabelled closed-book': [
    (f) => f.replace(`${OPEN}/ledger.jsonl`, '"access":"context"', '"access":"closed-book"'),
    /wrong-settings .* another access. closed-book → context/,
  ],
  'a run credited to another model': [
    (f) => f.ledger('open', (lines) => Object.assign(sealOf(lines, 'steady-1'), { model: 'other' })),
    /wrong-check .* name another model than the ledger does/,
  ],
  'a manifest with an earlier start': [
    (f) =>
      f.json(`${OPEN}/steady-1/manifest.json`, (manifest) =>
        Object.assign(manifest, { startedAt: '2020-01-01T00:00:00.000Z' }),
      ),
    /wrong-manifest .* another startedAt/,
  ],
  'an arm said to be pending, with its claims left': [
    (f) => standing(f, { pending: ['shaky'] }),
    /wrong-claim claims.json: The file gives open\/.*which the gate does not publish/,
  ],
  'a damaged run that never was': [
    (f) => standing(f, { damaged: { 'shaky-9': ['gone'] } }),
    /wrong-standing/,
  ],
  'a private run copied': [
    (f) => copyRun(f, SECRET, 'steady-1', 'steady-2', ['outcomes.jsonl']),
    /wrong-check .* steady-2 fails the check fresh/,
  ],
  'a question dropped from a private run': [
    (f) => f.rows(`${SECRET}/steady-2/outcomes.jsonl`, (rows) => rows.slice(1)),
    /wrong-check .* steady-2 fails the check complete/,
  ],
  'a private outcome moved to the other side': [
    (f) => f.replace(`${SECRET}/steady-2/outcomes.jsonl`, '"correctly_declined"', '"correct_verified"'),
    /wrong-grade .* cannot have this outcome/,
  ],
  'an extra run': [
    (f) => copyRun(f, OPEN, 'steady-1', 'steady-4', ['manifest.json', ...ROW_FILES]),
    /extra-file artifacts\/open\/steady-4\/manifest.json/,
  ],
  'an extra page': [(f) => f.write('open/better.html', '<p>Better'), /extra-file open\/better.html/],
  'an extra source': [(f) => f.write('source/better.html', '<p>Better'), /extra-file source\/better.html/],
  'a missing artifact': [
    (f) => f.remove(`${OPEN}/steady-1/grades.jsonl`),
    /missing-file .*steady-1\/grades.jsonl/,
  ],
  'a missing run': [(f) => f.remove(`${OPEN}/shaky-3/`), /missing-file .*shaky-3\/manifest.json/],
  'a missing page': [
    (f) => f.remove('open/claims/shaky.invented/'),
    /missing-file open\/claims\/shaky.invented\/index.html/,
  ],
};

describe('a careful forger, who recomputes every hash', () => {
  it('passes when nothing was changed, so each failure below is the forgery’s own', async () => {
    expect(faultsOf(await audited(Forger.lean().reseal().files))).toBe('');
  });

  it.each(Object.entries(FORGERIES))('fails with %s', async (_, [forge, message]) => {
    const forger = Forger.lean();
    forge(forger);
    const report = await audited(forger.reseal().files);
    expect(report.ok).toBe(false);
    expect(faultsOf(report)).toMatch(message);
    expect(faultsOf(report)).not.toMatch(/^(changed-file|wrong-release|broken-seal)/m);
  });

  it('is refused, and does not pass, by naming an edition of the rules that is unknown', async () => {
    const forger = Forger.lean().ledger('secret', (lines) =>
      Object.assign(methodsIn(lines)[0], { edition: 99 }),
    );
    await expect(audited(forger.reseal().files)).rejects.toMatchObject({ code: 'unknown-edition' });
  });
});
