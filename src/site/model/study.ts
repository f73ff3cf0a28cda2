import { type Gated, gateStudy, storedOutcomes } from '../../claims/gate.js';
import type { ArmReport } from '../../claims/report.js';
import { type Open, readText } from '../../digest/lines.js';
import { editionOf } from '../../editions/index.js';
import { listUnfit } from '../../grading/unfit.js';
import { History } from '../../ledger/history.js';
import { parseLedger } from '../../ledger/parse.js';
import { allVisible } from '../../prose/visible.js';
import type { Method } from '../../schema/method.js';
import { artifactsFolder, pagesFolder, type Release, type ReleasedStudy } from '../../schema/release.js';
import { Settings } from '../../schema/run.js';
import { parseStored } from '../../schema/stored.js';
import { listParts, openJoined } from '../../sealed/parts.js';
import { readQuestionSet } from '../../sealed/question-changes.js';
import { countedQuestions } from '../../sealed/question-set.js';
import { readAmendments } from './amendments.js';
import type { ArmModel, StudyFacts } from './types.js';

/** A study of the release, gated again from its published files. */
export interface OpenStudy extends Gated {
  facts: StudyFacts;
  history: History;
  /** Opens a file below the study's artifacts. */
  open: Open;
}

const findWords = ({ arms }: ReleasedStudy, arm: string) =>
  Object.hasOwn(arms, arm) ? arms[arm] : undefined;

async function armModel(
  arm: ArmReport,
  entry: ReleasedStudy,
  { history, open, measured, report }: Omit<OpenStudy, 'facts'>,
): Promise<ArmModel> {
  const words = findWords(entry, arm.id);
  const runs: ArmModel['runs'] = [];
  for (const run of arm.runs) {
    const path = `${run.id}/settings.json`;
    const readable = run.published && entry.publish === 'text';
    const settings = readable ? parseStored(Settings, await readText(open(path)), path).arm : undefined;
    const { start, origin } = history.runs.get(run.id) ?? {};
    runs.push({
      ...run,
      arm: arm.id,
      settings,
      source: start?.source,
      carriedSince: start?.carries && origin?.at,
    });
  }
  const tables = measured.find(({ id }) => id === arm.id)?.runs ?? [];
  return {
    ...arm,
    name: words?.name || arm.id,
    description: words?.description,
    runs,
    removed: report.formerArms.includes(arm),
    retrieves: tables.some(({ table }) => table.facts.has('retrieved')),
  };
}

function questionCounts({ roster }: Gated): StudyFacts['questions'] {
  const counted = roster.commitments.filter(({ excluded }) => !excluded);
  return {
    counted: counted.length,
    unanswerable: counted.filter(({ answerable }) => !answerable).length,
    relabelled: counted.filter(({ relabelled }) => relabelled).length,
    excluded: roster.commitments.length - counted.length,
  };
}

async function countUnfit(
  method: Method | undefined,
  files: Parameters<typeof readQuestionSet>[0],
): Promise<StudyFacts['unfit']> {
  const set = method && (await readQuestionSet(files, method));
  if (!method || !set) return { essays: 0, unread: 0 };
  const { essays, unread } = listUnfit(countedQuestions(set), editionOf(method.edition), method.grader);
  return { essays: essays.length, unread: unread.length };
}

export async function openStudy(
  release: Release,
  entry: ReleasedStudy,
  site: Open,
  isDraft = false,
): Promise<OpenStudy> {
  const { id, standing, arms: _, prose: __, ...described } = entry;
  const folder = artifactsFolder(id);
  const isInput = (path: string): boolean => `${folder}/${path}` in release.inputs;
  const open = openJoined(isInput, (path) => site(`${folder}/${path}`));
  const ledgerPath = `${folder}/ledger.jsonl`;
  const ledger = parseLedger(
    ledgerPath in release.inputs ? await readText(site(ledgerPath)) : '',
    ledgerPath,
  );
  const history = new History(ledger);
  const outcomes = storedOutcomes(open, folder);
  const nameArm = (arm: string): string => `“${findWords(entry, arm)?.name || arm}”`;
  const gated = {
    ...(await gateStudy({ id, history, standing, outcomes, view: 'public', isDraft, nameArm })),
    history,
    open,
  };
  const { report, measured } = gated;

  const arms: ArmModel[] = [];
  for (const arm of [...report.arms, ...report.formerArms]) arms.push(await armModel(arm, entry, gated));
  const times = [
    ...arms.flatMap(({ runs }) => runs.flatMap((run) => (run.published && run.sealedAt) || [])),
    ...history.amendments.map(({ line }) => line.at),
  ];
  const metrics = measured.flatMap((arm) => arm.metrics);
  const { published, reasons, withheld, claims, expectations, reviews, figures, warnings } = report;
  const files = { open, has: (path: string): boolean => listParts(path, isInput).length > 0 };
  const facts: StudyFacts = {
    id,
    ...described,
    folder: pagesFolder(id),
    method: history.method,
    date: times.sort().at(-1),
    published,
    withdrawn: standing.withdrawn === true,
    reasons,
    withheld,
    arms,
    claims,
    expectations,
    exhibits: figures,
    warnings,
    reviews,
    trends: report.trends ?? [],
    metrics: [
      ...new Map(
        metrics.map(({ id, title, unit, role, better }) => [id, { id, title, unit, role, better }]),
      ).values(),
    ],
    groups: gated.slices.flatMap(({ group, suffix }) =>
      group === undefined ? [] : { label: group, slug: suffix.slice(1) },
    ),
    questions: questionCounts(gated),
    chance: report.chance,
    unfit: await countUnfit(published && entry.publish === 'text' ? history.method : undefined, files),
    amendments: await readAmendments(history, files),
    waivers: ledger.lines.filter((line) => line.type === 'waiver'),
    ledger: ledger.lines.map((line, index) => ({ line, sha256: ledger.hashes[index] ?? '' })),
    artifacts: Object.entries(release.inputs).flatMap(([path, digest]) =>
      path.startsWith(`${folder}/`) ? { path, ...digest } : [],
    ),
  };
  return { ...gated, facts: allVisible(facts) };
}
