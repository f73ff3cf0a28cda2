import { formatClaim } from '../../claims/format.js';
import { short } from '../../digest/sha256.js';
import { getLatestChecks, type History, listFailed } from '../../ledger/history.js';
import type { Ledger } from '../../ledger/parse.js';
import type { Claim } from '../../schema/claim.js';
import type { LedgerLine } from '../../schema/ledger.js';
import { listParts } from '../../sealed/parts.js';
import { ledgerPath } from '../files/release.js';
import type { Faults } from '../report/faults.js';
import { counted } from '../report/text.js';
import type { StudyResult } from '../study/study.js';

/** What a reader kept of an older release. A saved ledger gives only the first two. */
export interface OlderStudy {
  id: string;
  ledger: Ledger;
  claims?: Claim[];
  /** The paths of its artifacts. */
  files?: ReadonlySet<string>;
}

function describe(line: LedgerLine): string {
  if ('run' in line) return `${line.type} of ${line.run}`;
  if ('arm' in line) return `${line.type} of ${line.arm}`;
  if (line.type === 'method') return `method of version ${line.method.version}`;
  return line.type === 'waiver' ? `waiver of ${line.runs.join(', ')}` : line.type;
}

/** A ledger may only grow. A merge may put another branch's lines among the older ones, and takes none away. */
function verifyExtends(older: OlderStudy, now: Ledger, faults: Faults): boolean {
  const { lines, hashes } = older.ledger;
  const kept = new Set(now.hashes);
  const index = hashes.findIndex((hash) => !kept.has(hash));
  const [was, is] = [lines[index], now.lines[index]];
  if (!was) return true;
  const what = is
    ? 'History was rewritten: this line differs from the older release.'
    : `History was cut short: the older release has ${lines.length} lines, and this one ${now.lines.length}.`;
  faults.add('rewritten-history', `${ledgerPath(older.id)}, line ${index + 1}`, what, {
    expected: `${short(hashes[index] ?? '')}, the ${describe(was)}`,
    found: is ? `${short(now.hashes[index] ?? '')}, the ${describe(is)}` : 'no such line',
  });
  return false;
}

function describeEvent(line: LedgerLine, history: History): string[] {
  if (line.type === 'series') return [`${line.arm} began series ${line.series}: ${line.reason}`];
  if (line.type === 'carry')
    return [`series ${line.series} of ${line.arm} carries the answers of the one before`];
  if (line.type === 'trial') return [`${line.arm} was tried on ${line.questions} questions`];
  if (line.type === 'waiver') return [`${line.checks.join(', ')} waived for ${line.runs.join(', ')}`];
  if (line.type === 'pause' || line.type === 'timestamp') return [];
  if (line.type === 'loss') return [`${line.run} is void, since it lost answers: ${line.found}`];
  if (line.type === 'draw') return [`a review's sample of ${line.size} was drawn`];
  if (line.type === 'labels')
    return [`${line.by}, a ${line.kind}, sealed ${counted(Object.keys(line.labels).length, 'label')}`];
  if (line.type === 'method') {
    const amendment = history.amendments.find((one) => one.line === line);
    if (line.merges) return ['two branches of the ledger were merged'];
    if (!amendment) return [`the method was recorded, version ${line.method.version}`];
    const { from, reason, changes, runs } = amendment;
    return [
      `amended from version ${from} to ${line.method.version} (${changes.join('; ')}): ${reason}`,
      ...runs.flatMap(({ run, moved, was, is }) =>
        moved > 0 || was !== is
          ? `${run} was regraded: ` +
            `${counted(moved, 'row')} moved${was === is ? '' : `, and it went from ${was} to ${is}`}`
          : [],
      ),
    ];
  }
  const run = history.runs.get(line.run);
  if (line.type === 'start')
    return run?.seal || run?.loss ? [] : [`${line.run} was started, and is unfinished`];
  const failed = listFailed(line.checks);
  return [
    `${line.run} was sealed as ${short(line.sha256)}, ${failed.length > 0 ? `void (${failed.join(', ')})` : 'clean'}`,
  ];
}

function claimChanges(before: Claim[], after: Claim[]): string[] {
  const shown = (claim: Claim): string =>
    [formatClaim(claim), formatClaim(claim, 'interval')].filter(Boolean).join(', interval ');
  const [was, is] = [before, after].map(
    (claims) => new Map(claims.map((claim) => [claim.id, shown(claim)])),
  ) as [Map<string, string>, Map<string, string>];
  const added = after.filter(({ id }) => !was.has(id)).length;
  return [
    ...[...was].flatMap(([id, text]) =>
      is.get(id) === text ? [] : `${id} was ${text}, and is ${is.get(id) ?? 'no longer claimed'}`,
    ),
    ...(added > 0 ? [`${added} new ${added === 1 ? 'claim' : 'claims'}`] : []),
  ];
}

/** Artifacts may leave a site by an amendment. The publisher's bare word that they are damaged is not enough. */
function withdrawals({ id: oldId, files }: OlderStudy, now: StudyResult, faults: Faults): string[] {
  const { id, standing } = now.released;
  return [...now.history.runs.values()].flatMap((run) => {
    const locate = (study: string, name: string): string => `artifacts/${study}/${run.id}/${name}`;
    const manifest = locate(id, 'manifest.json');
    if (!files?.has(locate(oldId, 'manifest.json'))) return [];
    const hasAnswers = (study: string, paths: Pick<ReadonlySet<string>, 'has'>): boolean =>
      listParts(locate(study, 'responses.jsonl'), (path) => paths.has(path)).length > 0;
    if (now.files.has(manifest))
      return hasAnswers(oldId, files) && !hasAnswers(id, now.files)
        ? `the answers of ${run.id} are now private`
        : [];
    const buried = now.history
      .runsOf(run.arm)
      .some((other) => other.series === run.series && Object.hasOwn(standing.damaged, other.id));
    if (buried && listFailed(getLatestChecks(run)).length === 0) {
      faults.add(
        'withdrawn-run',
        manifest,
        `The older release published ${run.id}. This one leaves it out as damaged, which its ledger does not record.`,
      );
    }
    return `${run.id} is no longer published`;
  });
}

/** A study is known by its ledger's first line, whatever it is called now. */
function findSuccessor(
  { id, ledger: { hashes } }: OlderStudy,
  studies: StudyResult[],
): StudyResult | undefined {
  const heirs = studies.filter(
    ({ history }) => hashes[0] !== undefined && history.ledger.hashes[0] === hashes[0],
  );
  const isNamed = ({ released }: StudyResult): boolean => released.id === id;
  return heirs.find(isNamed) ?? heirs[0] ?? studies.find(isNamed);
}

/** Lists what changed since an older release, and fails where history was rewritten rather than extended. */
export function compareWithOlder(
  older: OlderStudy[],
  studies: StudyResult[],
  ids: string[],
  faults: Faults,
): string[] {
  const changes = older.flatMap((was) => {
    const now = findSuccessor(was, studies);
    if (!now && !ids.includes(was.id) && was.ledger.lines.length > 0) {
      const values = {
        expected: `a ledger of at least ${was.ledger.lines.length} lines`,
        found: 'no such study',
      };
      faults.add(
        'rewritten-history',
        ledgerPath(was.id),
        `The study ${was.id} is gone, with its ledger.`,
        values,
      );
    }
    if (!now) return [];
    const { history, report } = now;
    const known = new Set<string | undefined>(was.ledger.hashes);
    const added = verifyExtends(was, history.ledger, faults)
      ? history.ledger.lines.filter((_, place) => !known.has(history.ledger.hashes[place]))
      : [];
    return [
      ...(now.released.id === was.id ? [] : [`it is now called ${now.released.id}`]),
      ...(now.released.standing.withdrawn ? ['it is withdrawn'] : []),
      ...added.flatMap((line) => describeEvent(line, history)),
      ...withdrawals(was, now, faults),
      ...(was.claims && report ? claimChanges(was.claims, report.claims) : []),
    ].map((change) => `${was.id}: ${change}`);
  });
  const fresh = ids.filter(
    (id) => !older.some((was) => (findSuccessor(was, studies)?.released.id ?? was.id) === id),
  );
  const whole = older.every(({ files }) => files);
  return [...changes, ...fresh.map((id) => `${id}: ${whole ? 'a new study' : 'no older ledger was given'}`)];
}
