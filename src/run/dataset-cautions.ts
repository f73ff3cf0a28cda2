import { type Dataset, MOVE_EDITION, warnOfUnsent } from '../dataset/index.js';
import { canonical } from '../digest/canonical.js';
import { editionOf, NEWEST } from '../editions/index.js';
import { TercetError } from '../schema/error.js';
import type { Question } from '../schema/question.js';
import type { Plan } from './plan.js';
import { readDataset } from './questions.js';

/** What the file gives cause for, and what it holds that none of these arms is sent. */
export function listDatasetCautions({ dataset, arms, study }: Plan): string[] {
  const asked = arms.filter(({ arm }) => arm.kind !== 'imported');
  if (asked.length === 0) return dataset.warnings;
  const { groupBy, clusterBy, unanswerableWhen } = study.dataset;
  const used = [
    groupBy,
    clusterBy,
    unanswerableWhen?.column,
    ...asked.flatMap(({ settings }) => settings.columns),
  ];
  const { context } = dataset.columns;
  const isRecordUnsent =
    study.dataset.columns?.context === undefined &&
    arms.every(({ arm }) => arm.access === 'closed-book') &&
    dataset.questions.some((question) => question.context);
  const record =
    `No arm is sent the record in "${context}". If the questions need it, give an arm \`access: context\`. ` +
    'If not, name it in `columns.context` to say that you know.';
  return [
    ...dataset.warnings,
    ...warnOfUnsent(
      dataset.prose,
      used.flatMap((name) => name ?? []),
    ),
    ...(isRecordUnsent ? [record] : []),
  ];
}

function countChanged(before: Dataset, after: Dataset, pick: (question: Question) => unknown[]): number {
  const known = new Set(before.questions.map((question) => canonical(pick(question))));
  return after.questions.filter((question) => !known.has(canonical(pick(question)))).length;
}

/** How another edition reads the dataset: the one that the study is leaving, or the newest, which it could take. */
export async function compareReadings(plan: Plan): Promise<string[]> {
  const { edition, history, dataset } = plan;
  const from = history.method?.edition ?? edition.number;
  const isMoving = from !== edition.number;
  if (history.runs.size === 0 || (!isMoving && edition === NEWEST)) return [];
  const to = isMoving ? edition.number : NEWEST.number;
  // A file that the other edition refuses has its warning already, or was changed to suit this one.
  const other = await readDataset(plan, isMoving ? editionOf(from) : NEWEST).catch((error) => {
    if (!(error instanceof TercetError)) throw error;
  });
  if (!other) return [];
  const [before, after] = isMoving ? [other, dataset] : [dataset, other];
  const asked = countChanged(before, after, (one) => [
    one.id,
    one.question,
    one.choices ?? null,
    one.context ?? null,
    one.history ?? null,
  ]);
  const references = countChanged(before, after, ({ id, reference }) => [id, reference]);
  if (asked + references === 0) return [];
  const [count, total] = [asked || references, after.questions.length].map((n) => n.toLocaleString('en'));
  const change = asked
    ? `asks ${count} of the ${total} questions otherwise than edition ${from}, so every arm ` +
      `${isMoving ? 'begins' : 'would begin'} a new series, ` +
      `and its runs so far ${isMoving ? '' : 'would '}no longer count`
    : `reads ${count} of the ${total} references otherwise than edition ${from}, which asks no model again`;
  const advice = isMoving
    ? `To keep things as they were, set \`grader: { edition: ${from} }\`.`
    : MOVE_EDITION;
  return [`Edition ${to} ${change}. ${advice}`];
}
