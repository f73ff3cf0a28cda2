import { type ArmContext, NEWEST_REVISION, resolveSettings } from '../arms/index.js';
import type { Dataset } from '../dataset/index.js';
import { canonical, sameValue } from '../digest/canonical.js';
import { sha256 } from '../digest/sha256.js';
import type { Edition, Kind } from '../editions/edition.js';
import { describeMove, findKind } from '../editions/index.js';
import { findIgnored } from '../grading/answer-options.js';
import { listDue } from '../ledger/carrying.js';
import { type History, isClean, isOpen } from '../ledger/history.js';
import type { Arm } from '../schema/arm.js';
import type { CheckResult, Evidence } from '../schema/check.js';
import { TercetError } from '../schema/error.js';
import { FORMATS } from '../schema/formats.js';
import { type Grading, Method } from '../schema/method.js';
import type { ArmSettings, Settings } from '../schema/run.js';
import type { Study } from '../schema/study.js';
import { planScorers, type ScorerPlan } from '../scorers/plan.js';
import { askedHash, type QuestionSet } from '../sealed/question-set.js';
import type { LedgerFile } from '../store/ledger-file.js';
import { readAuthority } from '../store/site-file.js';
import { type LoadedStudy, openLedger } from '../store/workspace.js';
import { requireReadableApis } from './arm-apis.js';
import { requireComparable } from './comparisons.js';
import { planExamples } from './examples.js';

import { findQuestionEdits, type QuestionEdits } from './question-edits.js';
import { chooseEdition, planQuestions, readDataset, requireColumn } from './questions.js';
import { requireFreeNames, requireScorable } from './scorable.js';

export interface ArmPlan {
  id: string;
  arm: Arm;
  context: ArmContext;
  settings: ArmSettings;
  /** The text of settings.json, and its hash. */
  settingsText: string;
  settingsHash: string;
  /** The arm as a new series would have it, where its own series began under an earlier revision. */
  renewed?: ArmPlan;
}

/** A study as its files now describe it, beside what its ledger holds. Making one writes nothing. */
export interface Plan extends LoadedStudy {
  ledger: LedgerFile;
  history: History;
  edition: Edition;
  dataset: Dataset;
  set: QuestionSet;
  method: Method;
  arms: ArmPlan[];
  scorers: ScorerPlan[];
  /** Where its questions differ from the ledger's. */
  questionEdits?: QuestionEdits;
  /** Where its ledger is stamped. The address may hold a password. */
  authority?: URL;
}

function toGrading({ grader }: Study): Grading {
  const { kind, tolerance, refusals, answerAfter, answer } = grader;
  const common = { kind, tolerance, refusals, answerAfter, answer };
  if (grader.kind === 'scorer')
    return { ...common, scorer: grader.scorer, atLeast: grader.atLeast, atMost: grader.atMost };
  if (grader.kind !== 'judge') return common;
  return { ...common, model: grader.model, send: grader.send, parameters: grader.parameters };
}

/** Those that the study lists, or each arm against the first; and those that its expectations need. */
function listComparisons({ arms, comparisons, expectations }: Study): Method['comparisons'] {
  const [first = '', ...others] = Object.keys(arms);
  const pairs: Method['comparisons'] = [
    ...(Array.isArray(comparisons) ? comparisons : others.map((arm): [string, string] => [arm, first])),
    ...expectations
      .filter(({ arm, against }) => against !== arm && Object.hasOwn(arms, against))
      .map(({ arm, against }): [string, string] => [arm, against]),
  ];
  return pairs.filter((pair, index) => pairs.findIndex((other) => sameValue(pair, other)) === index);
}

function planArms(
  loaded: LoadedStudy,
  { questions }: QuestionSet,
  { defaults }: Kind,
  history: History,
  addExamples: Awaited<ReturnType<typeof planExamples>>,
): ArmPlan[] {
  const { study, dir, where } = loaded;

  const hasChoices = questions.some(({ choices }) => choices);
  const hashes = new Map<string, string>();
  const planArm = (id: string, arm: Arm, revision: number): ArmPlan => {
    const shared = loaded.file.locateShared(id);
    const home = shared ? { ...shared, ofStudy: { dir, where } } : { dir, where };
    const context: ArmContext = { study, armId: id, ...home, defaults, hasChoices, revision };
    const settings = addExamples(resolveSettings(context), context);
    for (const name of settings.columns ?? []) requireColumn(loaded, questions, name, ['arms', id]);
    const key = canonical(settings.columns);
    const asked = hashes.get(key) ?? askedHash(questions, settings.columns);
    hashes.set(key, asked);
    const settingsText = `${canonical({ format: FORMATS.settings, asked, arm: settings } satisfies Settings)}\n`;
    return { id, arm, context, settings, settingsText, settingsHash: sha256(settingsText) };
  };
  return Object.entries(study.arms).map(([id, arm]) => {
    const renewed = planArm(id, arm, NEWEST_REVISION);
    const current = history.seriesOf(id)?.settings ?? renewed.settingsHash;
    for (let revision = NEWEST_REVISION - 1; revision > 0 && current !== renewed.settingsHash; revision--) {
      const earlier = planArm(id, arm, revision);
      if (earlier.settingsHash === current) return { ...earlier, renewed };
    }
    return renewed;
  });
}

function requireReviewable({ id, study, file }: LoadedStudy, edition: Edition, history: History): void {
  if (edition.review) return;
  const what = `Edition ${edition.number} of the rules has no reviews`;
  if (history.reviews.draws.length > 0) {
    const fix = `Keep edition ${history.method?.edition}.`;
    throw file.error(['grader', 'edition'], {
      code: 'older-edition',
      what: `${what}, and this study has one.`,
      fix,
    });
  }
  if (!study.requireReview) return;
  throw file.error(['requireReview'], { code: 'older-edition', what: `${what}.`, fix: describeMove(id) });
}

/** `given` stands in for a dataset that has not been written yet. */
export async function planStudy(loaded: LoadedStudy, given?: Dataset): Promise<Plan> {
  const { study, file } = loaded;
  const ledger = openLedger(loaded);
  const { history } = ledger;
  const edition = chooseEdition(loaded, history);
  requireReviewable(loaded, edition, history);
  requireReadableApis(loaded, edition);
  const ignored = findIgnored(study.grader, edition);
  if (ignored) {
    const what = `Edition ${edition.number} of the rules has no \`grader.${ignored}\`.`;
    throw file.error(['grader', ignored], { code: 'older-edition', what, fix: describeMove(loaded.id) });
  }
  const dataset = given ?? (await readDataset(loaded, edition));
  const kind = findKind(edition, study.kind, file.place(['kind']));
  const [problem] = kind.findProblems?.(dataset.questions, study, loaded.where) ?? [];
  if (problem) throw new TercetError(problem);
  const { groupBy } = kind;
  if (groupBy && dataset.questions.some(({ fields }) => fields?.[groupBy])) study.dataset.groupBy ??= groupBy;
  const { set, summary } = await planQuestions(loaded, dataset, history.method, edition.number);
  const arms = planArms(loaded, set, kind, history, await planExamples(loaded, set.questions, edition));
  const scorers = await planScorers(loaded, history.method);
  requireScorable(loaded, edition, set);
  const wanted: Method = {
    version: study.version,
    edition: edition.number,
    kind: study.kind,
    scoring: study.scoring,
    grader: toGrading(study),
    scorers:
      scorers.length > 0 ? Object.fromEntries(scorers.map(({ name, method }) => [name, method])) : undefined,
    allowUnusable: study.allowUnusable || undefined,
    questions: summary,
    arms: arms.map(({ id, arm: { minMsPerRow, deterministic } }) => ({ id, minMsPerRow, deterministic })),
    comparisons: listComparisons(study),
    ranking: study.comparisons === 'all' ? { by: study.rankBy } : undefined,
    expectations: study.expectations,
  };
  // The round trip makes it the very value that a reader of the ledger gets.
  const method = Method.parse(JSON.parse(canonical(wanted)));
  requireFreeNames(loaded, method);
  requireComparable(loaded, method, history);
  const authority = await readAuthority(loaded.root);
  const asked = arms.flatMap(({ settings }) => settings.columns ?? []);
  const questionEdits = await findQuestionEdits({ ...loaded, history, method, set, asked });
  return {
    ...loaded,
    ledger,
    history,
    edition,
    dataset,
    set,
    method,
    arms,
    scorers,
    questionEdits,
    authority,
  };
}

/** The arm is new, or its measured settings changed, so its next run begins a series. */
export const isPending = ({ history }: Plan, arm: ArmPlan): boolean =>
  history.seriesOf(arm.id)?.settings !== arm.settingsHash;

/** A private study's ledger names rows by key. Its author needs their ids. */
export function withRowIds({ set }: Plan, checks: CheckResult[]): CheckResult[] {
  const named = ({ row, found }: Evidence): Evidence =>
    row === undefined ? { found } : { row: set.questions[set.indexOfKey.get(row) ?? -1]?.id ?? row, found };
  return checks.map((check) => (check.evidence ? { ...check, evidence: check.evidence.map(named) } : check));
}

export function runsLacking(plan: Plan, arm: ArmPlan): number {
  if (arm.arm.kind === 'imported') return 0;
  const live = isPending(plan, arm) ? [] : plan.history.liveRuns(arm.id);
  // A run that was begun is always finished: leaving it would let its author pick.
  const open = live.filter(isOpen).length;
  const due = isPending(plan, arm) ? 0 : listDue(plan.history, arm.id).length;
  return Math.max(open + due, plan.study.runs - live.filter(isClean).length);
}
