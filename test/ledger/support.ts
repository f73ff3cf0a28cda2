import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { afterAll, afterEach } from 'vitest';
import '../../src/store/engines.js';
import { readFileSync } from 'node:fs';
import { openInventory, readRelease } from '../../src/audit/files/release.js';
import { computeReleaseHash, makePlaceholder } from '../../src/audit/files/release-hash.js';
import { missing } from '../../src/audit/files/site-files.js';
import { compareWithOlder } from '../../src/audit/history/changes-since.js';
import { Faults } from '../../src/audit/report/faults.js';
import { emptyTally } from '../../src/audit/report/report.js';
import { recomputeStudy } from '../../src/audit/study/study.js';
import { verifyTimestamps } from '../../src/audit/time/verify.js';
import { sha256 } from '../../src/digest/sha256.js';
import { parseLedger } from '../../src/ledger/parse.js';
import { addArtifacts } from '../../src/release/artifacts.js';
import { assembleRelease } from '../../src/release/assemble.js';
import { Inputs } from '../../src/release/inputs.js';
import { regrade } from '../../src/run/regrade.js';
import { withStudies } from '../../src/run/session.js';
import { gateWorkspace } from '../../src/run/standing.js';
import { ROOT } from '../support/needs.js';
import { serve } from '../support/server.js';
import { itemOf, jsonLines, rightAnswer, workspace } from '../support/workspace.js';

/** It answers rightly wherever `server.script(item, info)` gives nothing. */
export const server = await serve(
  (_, info) => server.script?.(itemOf(info.prompt), info) ?? rightAnswer(info.prompt),
);
afterAll(() => server.close());
afterEach(() => {
  server.script = undefined;
});

export const setQuestions = (space, rows) => space.write('content/s/questions.jsonl', jsonLines(rows));

/** Edits study.yaml, gives it this version, and records the amendment. */
export function amend(space, version, change = () => {}) {
  space.edit('s', (study) => {
    study.version = version;
    change(study);
  });
  return withStudies(space.root, 's', ([plan]) => regrade(plan, 'A reason'));
}

let template;

/** All that the site of the study `s` is built from. Its pages would take seconds, and no number comes from them. */
export async function assemble(space) {
  const out = workspace();
  if (!template) {
    await assembleRelease(space.root, out.root, {});
    template = JSON.parse(out.read('release.json'));
  }
  const study = await gateWorkspace(space.root, 's', 'public');
  const inputs = new Inputs(out.root);
  await addArtifacts(study, inputs);
  const released = {
    ...template.studies[0],
    standing: study.standing,
    publish: study.plan.study.dataset.publish,
  };
  out.write('release.json', JSON.stringify({ ...template, studies: [released], inputs: inputs.list() }));
  return new Map(out.files('.').map((path) => [path, readFileSync(out.path(path))]));
}

const listSums = (files) =>
  [...files.keys()]
    .sort()
    .map((path) => `${sha256(files.get(path))}  ${path}\n`)
    .join('');

/** The audit from the ledger to the claims, with every file's hash made anew. `since` is an older ledger's text. */
export async function recompute(files, { id = 's', since = [] } = {}) {
  const faults = new Faults();
  const site = {
    where: 'memory',
    width: 1,
    list: async () => [...files.keys()],
    *open(path) {
      if (!files.has(path)) throw missing(path);
      yield files.get(path);
    },
  };
  const inventory = openInventory(site, listSums(files), faults);
  const release = await readRelease(inventory);
  const released = release.studies.find((one) => one.id === id);
  const { result } =
    (await faults.attempt(id, () => recomputeStudy(released, { inventory, release, tally: emptyTally() }))) ??
    {};
  if (result) {
    await verifyTimestamps(inventory, id, result.history.ledger);
    compareWithOlder(
      since.map((text) => ({ id, ledger: parseLedger(text, 'older') })),
      [result],
      [id],
      faults,
    );
  }
  return { report: result?.report, faults: faults.listed.map(({ code, what }) => `${code}: ${what}`) };
}

/** What check.py says of these files, with these reports as claims.json: its fault, or true. */
export function checkInPython(given, ...reports) {
  const files = new Map(given);
  const release = JSON.parse(files.get('release.json'));
  const inputs = [...files].filter(([path]) => /^(artifacts|source)\//.test(path));
  release.inputs = Object.fromEntries(
    inputs.map(([path, bytes]) => [path, { sha256: sha256(bytes), bytes: bytes.length }]),
  );
  files.set('release.json', JSON.stringify(release)).set('claims.json', JSON.stringify({ studies: reports }));
  files.set('release-hash.txt', `${makePlaceholder(sha256(files.get('release.json')))}\n`);
  const hash = computeReleaseHash(new Map([...files].map(([path, bytes]) => [path, sha256(bytes)])));
  files.set('release-hash.txt', `${hash}\n`);
  const site = workspace();
  for (const [path, bytes] of files.set('SHA256SUMS', listSums(files))) site.write(path, bytes);
  const args = ['-IS', join(ROOT, 'src/audit/check.py'), '--json', site.root];
  const { stdout, stderr } = spawnSync('python3', args, { encoding: 'utf8' });
  const { ok, fault } = JSON.parse(stdout || JSON.stringify({ fault: stderr }));
  return ok || fault;
}

/** A workspace's release, with the audit's faults and its public report. */
export async function audit(space, options) {
  const files = await assemble(space);
  return { files, ...(await recompute(files, options)) };
}

/** The same, with any fault that check.py finds. */
export async function auditBoth(space, options) {
  const { files, report, faults } = await audit(space, options);
  const python = report && checkInPython(files, report);
  return { files, report, faults: python === true ? faults : [...faults, `check.py: ${python}`] };
}

/** Makes the workspace a git repository, and gives a function that runs git in it. */
export function openRepository(space) {
  const git = (...args) => execFileSync('git', args, { cwd: space.root, encoding: 'utf8', stdio: 'pipe' });
  git('init', '-qb', 'main');
  const config =
    '[user]\nname = A test\nemail = test@example.org\n[commit]\ngpgsign = false\n[core]\neditor = true\n';
  space.write('.git/config', space.read('.git/config') + config);
  return git;
}
