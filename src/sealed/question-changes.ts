import { sameValue } from '../digest/canonical.js';
import type { Open } from '../digest/lines.js';
import type { History } from '../ledger/history.js';
import type { LineOf } from '../schema/ledger.js';
import type { Method } from '../schema/method.js';
import type { StoredQuestion } from '../schema/run.js';
import {
  commitmentsPath,
  type QuestionSet,
  questionSet,
  questionsPath,
  readRoster,
  readStoredQuestions,
} from './question-set.js';

/** A study's folder, in a workspace or on a site. A site holds only some of its files. */
export interface StudyFiles {
  has(path: string): boolean;
  open: Open;
}

/** A method's questions, without their text where that is private. Undefined where even the commitments are absent. */
export async function readQuestionSet(files: StudyFiles, method: Method): Promise<QuestionSet | undefined> {
  const [commitments, text] = [commitmentsPath(method), questionsPath(method)];
  if (!files.has(commitments)) return undefined;
  const roster = await readRoster(files.open(commitments), commitments);
  return questionSet(roster, files.has(text) ? await readStoredQuestions(files.open(text), text) : []);
}

const getWording = ({ question, context, choices, history }: StoredQuestion): string =>
  JSON.stringify([question, context, choices, history]);

/** For each question, its place among the earlier ones, or -1. Wording counts before ids, which may have shifted. */
function pairQuestions(before: QuestionSet, after: QuestionSet): number[] {
  if (before.questions.length === 0 || after.questions.length === 0) {
    return after.commitments.map(({ key }) => before.indexOfKey.get(key) ?? -1);
  }
  const places = after.questions.map(() => -1);
  const free = new Set(before.questions.keys());
  const pairBy = (name: (question: StoredQuestion) => string): void => {
    const named = new Map<string, number[]>();
    for (const place of [...free].reverse()) {
      const key = name(before.questions[place] as StoredQuestion);
      const alike = named.get(key) ?? [];
      alike.push(place);
      named.set(key, alike);
    }
    after.questions.forEach((question, index) => {
      const place = places[index] === -1 ? named.get(name(question))?.pop() : undefined;
      if (place === undefined) return;
      places[index] = place;
      free.delete(place);
    });
  };
  pairBy((question) => getWording(question) + question.id);
  pairBy(getWording);
  pairBy(({ id }) => id);
  return places;
}

/** A question that two sets share: its place in each, and what is not the same. */
export interface KeptQuestion {
  before: number;
  after: number;
  /** Undefined where the text is private and its line changed, which a new wording would also do. */
  hasNewReference: boolean | undefined;
  hasNewExclusion: boolean;
  isReworded: boolean;
}

export function listKeptQuestions(before: QuestionSet, after: QuestionSet): KeptQuestion[] {
  return pairQuestions(before, after).flatMap((place, index): KeptQuestion | [] => {
    const [was, is] = [before.commitments[place], after.commitments[index]];
    if (!was || !is) return [];
    const [old, now] = [before.questions[place], after.questions[index]];
    const byHash = was.sha256 === is.sha256 ? false : undefined;
    return {
      before: place,
      after: index,
      hasNewReference: old && now ? !sameValue(old.reference, now.reference) : byHash,
      isReworded: old && now ? getWording(old) !== getWording(now) : false,
      hasNewExclusion: was.excluded !== is.excluded,
    };
  });
}

/** From one set of questions that is at hand to the next that is. */
export interface Revision {
  before: Method;
  /** The lines that changed the questions on the way, the last of which has the next set. */
  steps: LineOf<'method'>[];
  /** The step that answers for it: the last with an amendment, or else the last. */
  line: LineOf<'method'>;
}

/** How far the questions have come at a line. */
interface Trail {
  current?: Method;
  before?: Method;
  steps: LineOf<'method'>[];
  isSealed: boolean;
}

/** The changes of the questions since the first run was sealed, as far as these files can show them. */
export function listRevisions({ ledger }: History, files: Pick<StudyFiles, 'has'>): Revision[] {
  const revisions: Revision[] = [];
  const trails = new Map<string | null | undefined, Trail>();
  function follow(trail: Trail, line: LineOf<'method'>): Trail {
    const path = commitmentsPath(line.method);
    const isSealed =
      trail.isSealed || (line.merges !== undefined && trails.get(line.merges)?.isSealed === true);
    if (trail.current && commitmentsPath(trail.current) === path) return { ...trail, isSealed };
    const before = isSealed ? trail.before : undefined;
    const steps = [...trail.steps, line];
    if (!files.has(path)) return { current: line.method, before, steps, isSealed };
    if (before) revisions.push({ before, steps, line: steps.findLast(({ amendment }) => amendment) ?? line });
    return { current: line.method, before: line.method, steps: [], isSealed };
  }
  // In a merged ledger, a line goes on from its `prev`, wherever that stands.
  for (const [place, line] of ledger.lines.entries()) {
    const trail = trails.get(line.prev) ?? { steps: [], isSealed: false };
    const isSealed = trail.isSealed || line.type === 'seal';
    trails.set(ledger.hashes[place], line.type === 'method' ? follow(trail, line) : { ...trail, isSealed });
  }
  return revisions;
}

/** The questions whose reference or exclusion a revision changed, or may have. */
export async function readRevised(
  files: StudyFiles,
  revision: Revision,
): Promise<{ before: QuestionSet; after: QuestionSet; revised: KeptQuestion[] } | undefined> {
  const before = await readQuestionSet(files, revision.before);
  const after = await readQuestionSet(files, (revision.steps.at(-1) ?? revision.line).method);
  if (!before || !after) return undefined;
  const { line, steps } = revision;
  // Under format 2, a line with no amendment says that it revised nothing. Only a sure sign counts against that.
  const isSure = ({ hasNewReference, isReworded }: KeptQuestion): boolean =>
    hasNewReference !== undefined && (steps.length === 1 || !isReworded);
  const revised = listKeptQuestions(before, after)
    .filter(({ hasNewReference, hasNewExclusion }) => hasNewReference !== false || hasNewExclusion)
    .filter((kept) => line.amendment || line.format === 1 || isSure(kept));
  return { before, after, revised };
}
