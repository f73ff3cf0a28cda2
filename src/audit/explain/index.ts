import type { ArmReport, RunReport } from '../../claims/report.js';
import { short } from '../../digest/sha256.js';
import type { RunRecord } from '../../ledger/history.js';
import type { Claim } from '../../schema/claim.js';
import { TercetError } from '../../schema/error.js';
import { type ExplainedClaim, explainClaim } from './claim.js';
import { ambiguous, chooseStudy, type Library, type Subject, type Suggest } from './subject.js';

export interface ExplainedRun {
  type: 'run';
  study: string;
  arm: string;
  system: ArmReport['system'];
  run: RunReport;
  /** The versions of the method that regraded it, and how many rows each moved. */
  amendments: { version: string; reason: string; moved: number }[];
  claims: Claim[];
}

/** Any other hash that a page shows. */
export interface ExplainedHash {
  type: 'hash';
  sha256: string;
  of: string[];
}

export type Explanation = ExplainedClaim | ExplainedRun | ExplainedHash;

async function explainRun(
  { id: study, history, load }: Subject,
  { id, arm }: RunRecord,
): Promise<ExplainedRun> {
  const { report } = await load();
  const own = [...report.arms, ...report.formerArms].find((one) => one.id === arm);
  const run = own?.runs.find((one) => one.id === id) as RunReport;
  const amendments = history.amendments.flatMap(({ line, reason, runs }) =>
    runs
      .filter((one) => one.run === id)
      .map(({ moved }) => ({ version: line.method.version, reason, moved })),
  );
  const { system } = history.series.find((line) => line.arm === arm && line.series === run.series) ?? {};
  const claims = report.claims.filter((claim) => claim.runs.some((one) => one.id === id));
  return { type: 'run', study, arm, system, run, amendments, claims };
}

const listRuns = (subjects: Subject[]): [Subject, RunRecord][] =>
  subjects.flatMap((subject) =>
    [...subject.history.runs.values()].map((run): [Subject, RunRecord] => [subject, run]),
  );

function hashesInLedgers(subjects: Subject[]): [string, string][] {
  return subjects.flatMap(({ id, history: { ledger } }) =>
    ledger.lines.flatMap((line, index): [string, string][] => {
      const own: [string, string] = [
        ledger.hashes[index] ?? '',
        `line ${line.seq} (${line.type}) of the ledger of ${id}`,
      ];
      if (line.type === 'series')
        return [own, [line.settings, `the settings of ${id}/${line.arm}, series ${line.series}`]];
      if (line.type !== 'method') return [own];
      return [
        own,
        [line.method.questions.text.sha256, `the questions of ${id}, version ${line.method.version}`],
      ];
    }),
  );
}

async function explainHash(prefix: string, { subjects, others }: Library): Promise<Explanation | undefined> {
  const fix = 'Give more characters of the hash.';
  const runs = listRuns(subjects).filter(([, run]) => run.seal?.sha256.startsWith(prefix));
  if (runs.length > 1)
    throw ambiguous(
      prefix,
      runs.map(([{ id }, run]) => `${short(run.seal?.sha256 ?? '')} (${id}/${run.id})`),
      fix,
    );
  if (runs[0]) return explainRun(...runs[0]);

  const named = [
    ...hashesInLedgers(subjects),
    ...[...others].flatMap(([hash, names]) => names.map((name): [string, string] => [hash, name])),
  ];
  const found = named.filter(([hash]) => hash.startsWith(prefix));
  const hashes = [...new Map(found)];
  if (hashes.length > 1)
    throw ambiguous(
      prefix,
      hashes.map(([hash, name]) => `${short(hash)} (${name})`),
      fix,
    );
  return hashes[0] && { type: 'hash', sha256: hashes[0][0], of: [...new Set(found.map(([, name]) => name))] };
}

/** Explains a claim or a run, with or without its study before it, or a hash or its first characters. */
export async function explainTarget(
  library: Library,
  given: string,
  mostRows: number,
  suggest: Suggest,
): Promise<Explanation> {
  const target = given.trim().replace(/^\{\{\s*|\s*(\|[\w@-]+\s*)?\}\}$|^sha256:|(…|\.\.\.)$/g, '');
  const [, study, id = ''] = /^(?:([^/]+)\/)?(.*)$/s.exec(target) ?? [];
  const { subjects } = chooseStudy(library, study, suggest);
  if (/^[0-9a-f]{1,64}$/i.test(id)) {
    const explained = await explainHash(id.toLowerCase(), { ...library, subjects });
    if (explained) return explained;
    const fix = 'Check the hash. It may be of another site, or of an older release of this one.';
    throw new TercetError({
      code: 'not-found',
      what: `No run or file has a hash that starts with ${id}.`,
      where: library.where,
      fix,
    });
  }
  const runs = listRuns(subjects).filter(([, run]) => run.id === id);
  if (runs.length > 1)
    throw ambiguous(
      target,
      runs.map(([one]) => `${one.id}/${id}`),
      'Put the study before it.',
    );
  return runs[0] ? explainRun(...runs[0]) : explainClaim(target, id, subjects, mostRows, suggest);
}
