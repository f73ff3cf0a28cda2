import { Unfinished } from '../arms/index.js';
import type { ScoreRequest } from '../editions/edition.js';
import { Judgments } from '../grading/judgments.js';
import type { ScorerPlan } from '../scorers/plan.js';
import { countedQuestions } from '../sealed/question-set.js';
import type { Control } from './control.js';
import type { Plan } from './plan.js';
import { askScorer, HOW } from './scoring.js';

export interface ScorerTrial {
  /** What it gave, in words. */
  found: string;
  /** It failed on an answer such as an arm may give. */
  isBroken: boolean;
  cautions: string[];
}

const MOST_TRIED = 3;
const STAND_IN = 'This is a sample answer.';

/** Tries a scorer on a few references and on an empty answer. A rubric's model is really asked. */
export async function tryScorer(plan: Plan, planned: ScorerPlan, control: Control): Promise<ScorerTrial> {
  const { name, method, text } = planned;
  const { scoring } = plan.edition;
  if (!scoring || method.kind === 'imported')
    return { found: 'its scores came with the rows', isBroken: false, cautions: [] };
  const judgments = new Judgments(plan.edition, plan.method.scorers);
  const all = countedQuestions(plan.set);
  const referenced = all.filter(({ reference }) => reference !== null);
  const questions = (referenced.length > 0 ? referenced : all).slice(0, MOST_TRIED);

  /** The scores, or why it failed. */
  async function scoreAll(isEmpty: boolean): Promise<(number | undefined)[] | string> {
    const requests = questions.flatMap((question): ScoreRequest[] => {
      const response = isEmpty ? '' : ([question.reference ?? []].flat()[0] ?? STAND_IN);
      const input = scoring?.toInput(question, response);
      return input ? [{ key: `${isEmpty} ${question.id}`, scorer: name, id: question.id, input }] : [];
    });
    try {
      await askScorer(plan, planned, requests, judgments, { task: 'trying', control });
    } catch (error) {
      if (error instanceof Unfinished && error.code === 'scorer-failed') return error.message;
      throw error;
    }
    return requests.map(
      ({ key, input }) => scoring?.compute(method, input) ?? judgments.scored.get(key)?.score,
    );
  }

  const lacking = method.kind === 'module' ? (await import('../scorers/bundle.js')).listLacking(text) : [];
  const named = `The scorer ${name} names ${lacking.join(', ')}, which the sandbox lacks, and will stop at an answer that needs one.`;
  const cautions = lacking.length > 0 ? [`${named} ${HOW.module}`] : [];
  const full = await scoreAll(false);
  if (typeof full === 'string') return { found: full, isBroken: true, cautions };
  const empty = await scoreAll(true);
  const show = (scores: (number | undefined)[]): string =>
    scores.map((one) => Number(one?.toPrecision(4))).join(', ');
  const what = referenced.length > 0 ? 'references' : 'a sample answer';
  if (typeof empty === 'string') {
    cautions.push(`${empty} That was on an empty answer.`);
    return { found: `${what} ${show(full)}`, isBroken: false, cautions };
  }
  if (referenced.length > 0 && full.every((score, index) => score === empty[index])) {
    cautions.push(
      `The scorer ${name} scores a reference and an empty answer alike (${show(full)}), ` +
        'so it may not be looking at `response`.',
    );
  }
  return { found: `${what} ${show(full)}; an empty answer ${show(empty)}`, isBroken: false, cautions };
}
