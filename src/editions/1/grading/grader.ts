import { TercetError } from '../../../schema/error.js';
import type { Grading } from '../../../schema/method.js';
import type { Exchange } from '../../../schema/row.js';
import { gradeByRules, gradeExact, RULES_EDITION, type RuleGrade, type Verdict } from '../rules/index.js';
import { type Case, type JudgeRequest, judgeRequest, judgeVerdict } from './judge.js';
import { recaller } from './recall.js';

/** The newest edition of the grader and the checks. A released edition never changes. */
export const EDITION: number = RULES_EDITION;

export function requireEdition(edition: number, where: string): void {
  if (edition <= EDITION) return;
  throw new TercetError({
    code: 'unknown-edition',
    what: `The rules are named as edition ${edition}, and this tercet knows editions up to ${EDITION}.`,
    where,
    fix: 'Install a newer tercet.',
  });
}

export interface Ruling {
  grader: string;
  verdict: Verdict | null;
  reason: string;
  basis?: string;
  /** A figure was read as the answer. */
  figure: boolean;
  judgment?: string;
  /** The judge has yet to be asked. */
  awaited?: true;
}

const recall = recaller<RuleGrade>();

export class Grader {
  /** Requests that the judge has no sealed reply to, by key. */
  readonly awaited = new Map<string, JudgeRequest>();
  readonly options: { tolerance?: number; refusals?: string[]; edition: number };

  /** `judged` holds the word of each sealed reply of the judge, by key. */
  constructor(
    readonly grading: Grading,
    edition: number,
    private readonly judged: ReadonlyMap<string, string> = new Map(),
  ) {
    this.options = { tolerance: grading.tolerance, refusals: grading.refusals, edition };
  }

  rule(item: Case, source?: Exchange['sourceGrade']): Ruling {
    const { kind, send } = this.grading;
    const name = kind === 'exact' ? 'exact' : 'rules';
    const { verdict, reason, basis, figure, plain } = recall(
      item.question,
      item.response,
      [item.reference, this.grading, this.options.edition],
      () => (kind === 'exact' ? gradeExact : gradeByRules)(item, this.options),
    );
    const ruling = { grader: `${name}/${this.options.edition}`, verdict, reason, basis, figure };
    if (verdict === 'blank') return ruling;
    if (kind === 'judge' && (send === 'all' || !plain)) return this.judge(item, figure);
    if (kind !== 'source' || !source || item.reference === null) return ruling;
    // Other tools know right and not right. Our rules only tell a refusal from the rest of the latter.
    const missed = verdict === 'declined' ? 'declined' : 'wrong';
    return {
      grader: 'source',
      verdict: source.correct ? 'correct' : missed,
      reason: `the source graded it ${source.correct ? 'right' : 'not right'}`,
      figure,
    };
  }

  judge(item: Case, figure = false): Ruling {
    const request = judgeRequest(this.grading, item);
    const base = { grader: `judge/${this.options.edition}`, figure, judgment: request.key };
    const word = this.judged.get(request.key);
    if (word === undefined) {
      this.awaited.set(request.key, request);
      return { ...base, verdict: null, reason: 'the judge was not asked', awaited: true };
    }
    const verdict = judgeVerdict(word, item.reference);
    return { ...base, verdict, reason: verdict ? `the judge said ${verdict}` : 'the judge gave no verdict' };
  }
}
