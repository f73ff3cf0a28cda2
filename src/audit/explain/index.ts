import type { ArmReport, RunReport } from '../../claims/report.js';
import { short } from '../../digest/sha256.js';
import type { RunRecord } from '../../ledger/history.js';
import type { Claim } from '../../schema/claim.js';
import { TercetError } from '../../schema/error.js';
import { listReviewedRows } from './reviewed-rows.js';
import { type ExplainedRow, rowsBehind } from './rows.js';
import { chooseStudy, type Library, type Subject, type Suggest } from './subject.js';

export interface ExplainedClaim {
  type: 'claim';
  study: string;
  version?: string;
  claim: Claim;
  /** The two sides of a difference. */
  sides: Claim[];
  runs: RunReport[];
  rows: ExplainedRow[];
  /** How many of the claim's questions count. */
  counting: number;
}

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

const MOST_CANDIDATES = 8;

function ambiguous(target: string, candidates: string[], fix: string): TercetError {
  const more = candidates.length > MOST_CANDIDATES ? `, and ${candidates.length - MOST_CANDIDATES} more` : '';
  const what = `"${target}" is ambiguous. It fits ${candidates.slice(0, MOST_CANDIDATES).join(', ')}${more}.`;
  return new TercetError({ code: 'ambiguous', what, fix });
}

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

async function explainClaim(
  target: string,
  id: string,
  subjects: Subject[],
  mostRows: number,
  suggest: Suggest,
): Promise<ExplainedClaim> {
  const hasArm = ({ history }: Subject): boolean =>
    history.series.some(({ arm }) => id.startsWith(`${arm}.`) || id.startsWith(`${arm}-vs-`));
  const found: ExplainedClaim[] = [];
  const known: string[] = [];
  let withheld: string | undefined;
  for (const { id: study, history, load } of subjects.filter(hasArm)) {
    const loaded = await load();
    const { claims, arms, version, reasons } = loaded.report;
    const claim = claims.find((one) => one.id === id);
    known.push(...claims.map((one) => one.id));
    withheld ??= reasons[0] ?? loaded.report.withheld;
    if (!claim) continue;
    const own = claim.id.slice(claim.id.indexOf('.'));
    const sides = claim.against
      ? [claim.arm, claim.against].flatMap((arm) => claims.filter((one) => one.id === arm + own))
      : [];
    const runs = claim.runs.flatMap((one) =>
      arms.flatMap((arm) => arm.runs).filter((run) => run.id === one.id),
    );
    found.push({
      type: 'claim',
      study,
      version,
      claim,
      sides,
      runs,
      ...(await (claim.review
        ? listReviewedRows(claim, loaded, mostRows)
        : rowsBehind(claim, history, loaded, mostRows))),
    });
  }
  if (found.length > 1)
    throw ambiguous(
      target,
      found.map(({ study }) => `${study}/${id}`),
      'Put the study before it.',
    );
  if (found[0]) return found[0];
  const arms = [
    ...new Set(subjects.flatMap(({ history }) => history.series.map(({ arm }) => `${arm}.invented`))),
  ];
  throw new TercetError({
    code: 'not-found',
    what: `There is no published claim, run or hash "${target}".${withheld ? ` It may be withheld: ${withheld}` : ''}`,
    fix:
      known.length + arms.length > 0
        ? suggest(id, known.length > 0 ? known : arms)
        : 'Make runs first, with `tercet run`.',
  });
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
