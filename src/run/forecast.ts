import { estimateTokens } from '../arms/index.js';
import type { StudyReport } from '../claims/report.js';
import type { Grader, Probed } from '../editions/edition.js';
import { Judgments } from '../grading/judgments.js';
import { listUnfit } from '../grading/unfit.js';
import { listDue } from '../ledger/carrying.js';
import { isOpen } from '../ledger/history.js';
import { countedQuestions } from '../sealed/question-set.js';
import { listApiCautions } from './arm-apis.js';
import { computeCost } from './budget.js';
import { toArmInput } from './collect.js';
import type { Control } from './control.js';
import { listDatasetCautions } from './dataset-cautions.js';
import { askGraders } from './judging.js';
import { readStoredRows } from './losses.js';
import { type ArmPlan, isPending, type Plan, runsLacking } from './plan.js';
import { listRepeatCautions } from './repeats.js';

const MOST_SAMPLED = 2000;

export interface Forecast {
  runs: number;
  /** Questions to ask. A tool loop or a model's gate makes several calls for each. */
  calls: number;
  input: number;
  output: number;
  cost?: number;
}

/** What `run` would ask of an arm. */
export async function forecast(plan: Plan, arm: ArmPlan): Promise<Forecast> {
  const questions = countedQuestions(plan.set);
  const runs = runsLacking(plan, arm);
  let calls = runs * questions.length;
  for (const run of isPending(plan, arm) ? [] : plan.history.liveRuns(arm.id)) {
    const stored = isOpen(run) ? await readStoredRows(plan, run) : undefined;
    if (stored && !stored.loss) calls -= Math.min(questions.length, stored.chain.rows);
  }
  for (const source of isPending(plan, arm) ? [] : listDue(plan.history, arm.id))
    calls -= Math.min(questions.length, (await readStoredRows(plan, source)).chain.rows);
  const step = Math.ceil(questions.length / MOST_SAMPLED);
  const sampled = calls === 0 ? [] : questions.filter((_, index) => index % step === 0);
  const tokens = sampled.map((question) => estimateTokens(arm.context, toArmInput(question, arm.settings)));
  const total = (side: 'input' | 'output'): number =>
    Math.round((calls * tokens.reduce((sum, one) => sum + one[side], 0)) / (tokens.length || 1));
  const usage = { input: total('input'), output: total('output') };
  return { runs, calls, ...usage, cost: arm.arm.prices && computeCost(usage, arm.arm.prices) };
}

/** The `grader-probes` check, ahead of any run. A judge is really asked. */
export async function probe(plan: Plan, control: Control = {}): Promise<Probed> {
  const { edition, method } = plan;
  const judgments = new Judgments(edition);
  const grader: Grader = { edition, grading: method.grader, judged: judgments.judged };
  const questions = countedQuestions(plan.set);
  const first = edition.probe(questions, grader);
  if (first.awaited.length === 0) return first;
  const requests = new Map(first.awaited.map((request) => [request.key, request]));
  await askGraders(plan, [...requests.values()], judgments, { task: 'probes', control });
  return edition.probe(questions, grader);
}

const MOST_NAMED = 10;

function referenceCautions({ set, edition, method }: Plan): string[] {
  const { essays, unread } = listUnfit(countedQuestions(set), edition, method.grader);
  const more = unread.length > MOST_NAMED ? ` and ${unread.length - MOST_NAMED} more` : '';
  const ofEssays =
    `${essays.length} ${essays.length === 1 ? 'reference is an essay' : 'references are essays'}, ` +
    `such as that of ${essays[0]}. Rules cannot grade an essay, ` +
    `and will call most right answers to one wrong. Use \`grader: { kind: judge, … }\`, or shorten them.`;
  const ofUnread =
    `The rules miss the reference of ${unread.slice(0, MOST_NAMED).join(', ')}${more} ` +
    'even in a sentence that gives it word for word, so right answers may be called wrong. ' +
    "No run is void for this, and the study's page counts them. Add a short alias, or use a judge.";
  return [...(essays.length > 0 ? [ofEssays] : []), ...(unread.length > 0 ? [ofUnread] : [])];
}

function expectationCautions({ method }: Plan, { claims }: StudyReport): string[] {
  return method.expectations.flatMap(({ arm, against, outcome, rows }) => {
    const known = claims.filter(
      ({ id, runs }) => [arm, against].some((one) => id === `${one}.${outcome}`) && runs.length > 1,
    );
    const floor = Math.max(0, ...known.map((claim) => Math.round((claim.floor ?? 0) * claim.questions)));
    if (floor === 0 || Math.abs(rows) > floor) return [];
    return [
      `${arm} is expected to move ${outcome} by ${rows} rows, and identical runs already differ by ${floor}. ` +
        'A move within that noise floor cannot be called real. Add questions, or try a larger fix.',
    ];
  });
}

function lossCautions({ history }: Plan, { arms, formerArms }: StudyReport): string[] {
  return [...arms, ...formerArms]
    .flatMap(({ runs }) => runs)
    .filter(({ id, sha256, failed }) => sha256 === null && failed.length > 0 && !history.runs.get(id)?.loss)
    .map(
      ({ id }) => `${id} lost or changed a stored answer. Restore its files, or \`run\` records it as void.`,
    );
}

function allowanceCautions({ method: { allowUnusable: share }, set }: Plan): string[] {
  return [true, false].flatMap((side) => {
    const count = countedQuestions(set).filter(({ answerable }) => answerable === side).length;
    if (!share || count === 0 || share * count > 1 - 1e-9) return [];
    return `\`allowUnusable: ${share}\` allows no unusable row among ${count} ${side ? '' : 'un'}answerable questions.`;
  });
}

/** What is allowed, and is probably not what the author wants. */
export function listCautions(plan: Plan, report: StudyReport): string[] {
  const { study } = plan;
  const unlisted = plan.arms.filter(({ arm }) => arm.kind === 'command' && !arm.sources?.length);
  return [
    ...listDatasetCautions(plan),
    ...lossCautions(plan, report),
    ...referenceCautions(plan),
    ...expectationCautions(plan, report),
    ...allowanceCautions(plan),
    ...(study.runs < 3
      ? [`\`runs: ${study.runs}\` gives no band, so nothing will publish. Three is the least.`]
      : []),
    ...unlisted.map(
      ({ id }) => `${id} lists no \`sources\`, so a change to its program will not start a new series.`,
    ),
    ...listRepeatCautions(plan, plan.arms),
    ...listApiCautions(plan),
  ];
}
