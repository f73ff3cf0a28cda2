import { spawnSync } from 'node:child_process';
import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { olderSite } from '../../src/audit/history/older-release.js';
import { regrade } from '../../src/run/regrade.js';
import { withStudies } from '../../src/run/session.js';
import { editLines, rechain } from '../run/tampering.js';
import { siteIn } from '../site/built.js';
import { lacks, ROOT } from '../support/needs.js';
import { serve } from '../support/server.js';
import { armFor, jsonLines, questions, rightAnswer, workspace } from '../support/workspace.js';
import { Forger } from './forger.js';
import { audited, FIXTURE, faultsOf, filesIn, handed, PUBLISHED, written } from './site.js';

const space = workspace();
const site = siteIn(space);
let files;
let report;

function python(siteFiles) {
  const args = ['-I', join(ROOT, 'src/audit/check.py'), '--json', written(siteFiles).root];
  return JSON.parse(spawnSync('python3', args, { encoding: 'utf8' }).stdout);
}

/** Mends a reference, moves the tolerance and adds a question, in one edit. */
async function mendWithNewSeries(id) {
  space.write(`content/${id}/questions.jsonl`, jsonLines(questions(3)));
  space.edit(id, (study) => {
    study.version = '1.1';
    if (id === 'older') study.grader = { tolerance: 0.02 };
  });
  await withStudies(space.root, id, ([plan]) => regrade(plan, 'A mended set'));
  await space.run({}, id);
}

/** The ledger as the last release would have written it: in format 1, and with no amendment. */
function writeAsLastRelease(id) {
  const forger = new Forger(filesIn(space.root), 'runs');
  forger
    .ledger(id, (lines) => lines.map((line) => ({ ...line, format: 1, amendment: undefined })))
    .rechain(id);
  for (const [path, bytes] of forger.files) if (path.startsWith(`runs/${id}/`)) space.write(path, bytes);
}

// The released workspace, with one study renamed and the other removed, and four more.
beforeAll(async () => {
  cpSync(join(FIXTURE, 'workspace'), space.root, { recursive: true });
  const server = await serve((_, { prompt }) => rightAnswer(prompt));
  const arms = { a: armFor(server, { prices: { input: 1000, output: 1000 }, system: '', concurrency: 1 }) };
  for (const id of ['older', 'mended']) {
    space.study(id, { arms }, questions(2).with(0, { ...questions(1)[0], reference: '7731' }));
    await space.run({}, id);
    await mendWithNewSeries(id);
  }
  writeAsLastRelease('older');

  space
    .study('paused', { arms }, questions(4))
    .study('hidden', { arms, dataset: { publish: 'hashes' } }, questions(4));
  await space.run({ maxCost: 0.06 }, 'paused');
  editLines(space, 'runs/paused/a-1/responses.jsonl', (lines) => lines.slice(1));
  await space.run({}, 'paused');
  for (const id of ['paused', 'hidden']) {
    await space.run({ maxCost: 0.06 }, id);
    await space.run({}, id);
  }
  await server.close();

  renameSync(space.path('content/open'), space.path('content/renamed'));
  space.edit('renamed', (study) => Object.assign(study, { formerly: 'open' }));
  rmSync(space.path('content/secret'), { recursive: true });
  cpSync(space.path('runs/open'), space.path('runs/open backup'), { recursive: true });
  const { code, all } = await space.tercet('publish');
  expect([code, all]).toEqual([0, expect.stringMatching(/secret: not published\n.*withdrawn/)]);
  files = filesIn(space.path('dist'));
  report = await audited(files, { older: await olderSite(handed(PUBLISHED)) });
}, 400_000);

describe('a site with a renamed study, a withdrawn one, a loss and an older ledger', () => {
  it('passes the audit, also against the site from before', () => {
    expect(faultsOf(report)).toBe('');
    expect(report.changes).toEqual(
      expect.arrayContaining(['open: it is now called renamed', 'secret: it is withdrawn']),
    );
    expect(report.changes.filter((change) => /^(open|renamed):/.test(change))).toHaveLength(1);
  });

  it('compares the renamed study alone with the older site, and names it to a reader of the old id', async () => {
    const against = async (study) =>
      audited(files, { study, older: await olderSite(handed(PUBLISHED), study) });
    expect(await against('renamed')).toMatchObject({ ok: true, changes: ['open: it is now called renamed'] });
    await expect(against('open')).rejects.toMatchObject({ fix: 'It is now called renamed.' });
  });

  it.skipIf(lacks('python3'))('passes the Python checker', () => {
    expect(python(files)).toMatchObject({ ok: true });
  });

  it('lists the removed study as withdrawn, with its ledger alone, and no backup as a study', () => {
    expect(site.words('')).toMatch(/secret ?Withdrawn/);
    expect(site.files('artifacts/secret/')).toEqual(['artifacts/secret/ledger.jsonl']);
    expect(site.words('secret/ledger/')).toContain('withdrew');
    expect(report.notes.join('\n')).toContain('secret: withdrawn');
    expect(site.words('')).not.toContain('backup');
  });

  it('shows the loss beside the result, and says why the run is void', () => {
    expect(site.words('')).toContain('Lost answers');
    expect(site.words('paused/')).toMatch(/Lost answers\.? ?Stored files of a-1 were lost/);
    expect(site.words('paused/ledger/')).toMatch(/Why runs were void.*a-1.*holds 1 of the 2 answers/);
    expect(report.notes).toContain('paused: void, since stored answers were lost or changed: a-1.');
  });

  it('shows the reference that changed with a new series', () => {
    expect(site.words('mended/')).toMatch(/Amended from 1\.0 to 1\.1.*A mended set.*q1 ?7731 ?1001/);
  });

  it("notes and shows an older ledger's change that has no amendment", () => {
    const notes = report.notes.filter((note) => /^older: .*no amendment/.test(note));
    expect(notes.join()).toMatch(/the grader changed.*references or exclusions of 1 question/);
    expect(site.words('older/')).toMatch(/with no amendment, in version.*The grader changed.*q1 ?7731 ?1001/);
    expect(site.words('older/')).not.toMatch(/Amendments ?None/);
  });
});

describe('a forger who makes every hash anew', () => {
  const ROWS = 'artifacts/paused/a-2/responses.jsonl';
  const editRows = (change) => (forger) => {
    const lines = change(forger.text(ROWS).trimEnd().split('\n'));
    return forger.write(ROWS, `${lines.join('\n')}\n`);
  };
  const retouch = (lines) => lines.with(0, lines[0].replace('"salt"', '"retouched":1,"salt"'));
  const editLedger = (study, change) => (forger) => forger.ledger(study, (lines) => lines.flatMap(change));
  const unamend = (line) => ({ ...line, amendment: undefined });

  it.each([
    ['changes a row', editRows(retouch), /intact.*at line 1/, /chain of rows breaks/],
    [
      'changes a row that a pause recorded, and its chain',
      editRows((lines) => rechain('a-2', retouch(lines))),
      /intact.*first 2 answers are not those/,
      /not the rows that line/,
    ],
    [
      'has fewer private rows than a pause counted',
      editLedger('hidden', (line) => (line.type === 'pause' ? { ...line, answered: 5 } : line)),
      /intact.*holds 4 of the 5/,
      /lost answers that a pause recorded/,
    ],
    [
      'seals a run after its loss',
      editLedger('paused', (line) =>
        line.type === 'pause' && line.run === 'a-2'
          ? [line, { format: 2, at: line.at, type: 'loss', run: 'a-2', found: 'A line' }]
          : line,
      ),
      /goes on after it lost answers/,
      /goes on after it lost answers/,
    ],
    [
      'changes the grader with a new series and no amendment',
      editLedger('older', (line) => ({ ...line, format: 2 })),
      /no amendment: the grader changed/,
      /undisclosed change/,
    ],
    [
      'hides a changed reference in a new series',
      editLedger('mended', unamend),
      /With no amendment, the references/,
    ],
    [
      "gives a study another's ledger",
      (forger) => forger.replace('release.json', /"formerly": "open",/, ''),
      /another study's/,
      /another study's/,
    ],
  ])('is caught who %s', async (_, forge, fault, inPython) => {
    const forged = forge(new Forger(files)).reseal().files;
    expect(faultsOf(await audited(forged))).toMatch(fault);
    if (inPython && !lacks('python3')) expect(python(forged).fault).toMatch(inPython);
  });
});
