import { openChat, preflightEndpoint, Unfinished } from '../arms/index.js';
import { planLaunch } from '../arms/program/launch.js';
import type { ScoreRequest } from '../editions/edition.js';
import type { Judgments } from '../grading/judgments.js';
import type { Problem } from '../schema/error.js';
import type { Judgment } from '../schema/row.js';
import type { ScorerPlan } from '../scorers/plan.js';
import { withinBudget } from './budget.js';
import type { Control } from './control.js';
import type { Plan } from './plan.js';
import { workThrough } from './pool.js';

export interface Errand {
  task: string;
  control: Control;
  keep?(judgment: Judgment): void;
}

export const HOW: Partial<Record<ScorerPlan['scorer']['kind'], string>> = {
  module: 'A module scorer has plain JavaScript and its input: no files, network, clock or chance.',
  command: 'For each line that it reads, it must print one such as {"id": "q1", "score": 1} and flush it.',
  rubric: 'Its model must reply with JSON such as {"reason": "…", "score": 1}.',
};

/** Throws, before any call, for whatever would stop a scorer from starting. */
export function preflightScorers({ scorers, dir }: Plan): void {
  for (const { scorer, where } of scorers) {
    if (scorer.kind === 'command') planLaunch(scorer, dir, where);
    if (scorer.kind === 'rubric') preflightEndpoint(scorer, where);
  }
}

function describeFailure({ name, scorer, where }: ScorerPlan, { id }: ScoreRequest, why: string): Problem {
  return {
    code: 'scorer-failed',
    what: `On ${id}, the scorer ${name} ${why.replace(/\.$/, '')}.`,
    where,
    fix: `Mend the scorer, then run the command again. The answers are kept, and no arm is asked again. ${HOW[scorer.kind]}`,
  };
}

/** Asks one scorer, and adds its scores to `judgments`. A reply that holds no score stops it, and is not kept. */
export async function askScorer(
  plan: Plan,
  planned: ScorerPlan,
  requests: ScoreRequest[],
  judgments: Judgments,
  { task, control, keep }: Errand,
): Promise<void> {
  const { scoring } = plan.edition;
  if (requests.length === 0 || !scoring) return;
  const { openScorer } = await import('../scorers/open.js');
  const scorer = openScorer(planned, {
    dir: plan.dir,
    scoring,
    openChat: (rubric, where) => withinBudget(openChat(rubric, where), rubric, control.budget),
  });
  if (!scorer) return;
  const { batch, concurrency } = scorer;
  const count = Math.ceil(requests.length / batch);
  const items = Array.from({ length: count }, (_, at) => requests.slice(at * batch, (at + 1) * batch));
  let done = 0;
  const work = async (some: ScoreRequest[], signals: Parameters<typeof scorer.score>[1]): Promise<void> => {
    for (const [index, result] of (await scorer.score(some, signals)).entries()) {
      const request = some[index] as ScoreRequest;
      const sealed = 'failed' in result ? undefined : { key: request.key, scorer: planned.name, ...result };
      const why = 'failed' in result ? result.failed : sealed && judgments.add(sealed);
      if (why || !sealed) throw new Unfinished(describeFailure(planned, request, why ?? 'failed'), true);
      keep?.(sealed);
    }
    done += some.length;
    const progress = { task: `${task}, ${planned.name}`, done, total: requests.length };
    control.onEvent?.({ type: 'progress', study: plan.id, ...progress });
  };
  await workThrough({ items, concurrency, control, work }).finally(() => scorer.close());
}
