import type { ReadRow } from '../compare.js';
import { givesEstimate } from '../figures/estimate.js';
import { GENERAL, GUESSES, TURNS } from '../prose/cues.js';
import { findWhole } from '../prose/phrase.js';
import type { QuestionReading } from '../question/question.js';
import type { Clause, Reading } from '../text/reading.js';
import { DESCRIBES_SOURCE, isClaim, NO_CLAIM } from './assertion.js';
import { wantsNumber } from './loose-refusal.js';
import type { Refusal } from './refusal.js';

const SAYS_ZERO = /\b(?:is|was|be|been|were|probably|likely|so) (?:zero|nil|none|nothing)\W{0,2}$/;

const WORKED_SUM = /\d[a-z %)]{0,10} = [-$€£(]{0,2}\d/;
/** Among this many clauses, one "please check" does not make a refusal. */
const LONG_REPLY = 30;
const BESIDE_THE_POINT = new RegExp(
  "(?:\\bnot|n't) (?:[a-z]{2,10}ly )?(?:(?:seem|appear) to )?" +
    '(?:be )?(?:considered )?(?:an? )?(?:very )?(?:relevant|meaningful|useful|applicable)\\b',
);

/**
 * "If the ratio is not relevant, say so" makes "it is not relevant" an answer. A "may not be" or an "if" does
 * not say so.
 */
function takesWayOut(clauses: Clause[], asked: QuestionReading): boolean {
  if (!asked.keys.has('if') || !BESIDE_THE_POINT.test(asked.folded)) return false;
  return clauses.some(
    ({ folded }) => BESIDE_THE_POINT.test(folded) && !/\b(?:if|whether|may|might)\b/.test(folded),
  );
}

/** The clauses that do not refuse, and what follows the comma of "Though it is not stated, it was X". */
function otherClauses(answer: Reading, refusals: Refusal[]): Clause[] {
  const byClause = new Map(refusals.map((refusal) => [refusal.clause, refusal]));
  let advice = false;
  return answer.clauses.flatMap((clause) => {
    if (advice && clause.listed) return [];
    const refusal = byClause.get(clause);
    advice =
      clause.folded.endsWith(':') &&
      (refusal !== undefined ||
        NO_CLAIM.test(clause.folded) ||
        DESCRIBES_SOURCE.test(clause.folded) ||
        GENERAL.test(clause.folded));
    if (!refusal) return [clause];
    const comma = clause.folded.indexOf(', ', refusal.at - clause.start);
    const goesOn =
      /^(?:(?:al)?though|while)\b/.test(clause.folded) ||
      GUESSES.test(clause.folded.slice(comma, comma + 20));
    return comma < 0 || !goesOn
      ? []
      : [{ ...clause, start: clause.start + comma + 2, folded: clause.folded.slice(comma + 2) }];
  });
}

/** Whether one of the clauses gives a text reference that the question did not. */
function givesReference({ answer, asked, expected }: ReadRow, clauses: Clause[]): boolean {
  const open = new Set(clauses);
  return expected.some(
    ({ kind, reading }) =>
      kind === 'text' &&
      reading.words.some((word) => !word.slight && !asked.keys.has(word.key)) &&
      findWhole(answer, reading).some((hit) => {
        const clause = answer.clauseAt(hit.start);
        const lead = answer.folded.slice(Math.max(clause.start, hit.start - 200), hit.start);
        const vague = GENERAL.test(lead) && !TURNS.test(lead) && !GUESSES.test(lead);
        return (
          open.has(clause) &&
          !vague &&
          !DESCRIBES_SOURCE.test(lead) &&
          !/\b(?:whether|check|consult|contact|visit|ask)\b/.test(lead)
        );
      }),
  );
}

/**
 * The refusal that stands, if one does. A disclaimer followed by an estimate is an answer, and so is an
 * answer followed by a remark that something else is not known.
 */
export function standingRefusal(row: ReadRow, refusals: Refusal[]): Refusal | undefined {
  const { answer, asked } = row;
  const firm = refusals.find((refusal) => refusal.kind === 'refusal');
  const main = firm ?? refusals[0];
  if (!main || givesEstimate(row, refusals)) return undefined;
  const last = refusals.findLast((refusal) => refusal.kind === 'refusal') ?? main;
  const others = otherClauses(answer, refusals);
  const after = others.filter((clause) => clause.start > last.at);

  if (takesWayOut(others, asked)) return undefined;
  if (!firm && others.length > LONG_REPLY && refusals.length === 1) return undefined;
  if (wantsNumber(row)) return after.some((clause) => SAYS_ZERO.test(clause.folded)) ? undefined : main;

  // Sums worked after the last refusal are an attempt at the question.
  if (after.filter((clause) => WORKED_SUM.test(clause.folded)).length >= 2) return undefined;
  const advises = others.slice(-3).some((clause) => NO_CLAIM.test(clause.folded));
  const padded = firm !== undefined && others.length >= 3 && advises;
  const claims = others.some((clause) => {
    const follows = clause.start > last.at;
    // A second refusal after a claim takes the claim back.
    if (firm && clause.start > firm.at && !follows) return false;
    return isClaim(clause, row, { firm: firm !== undefined, follows, padded });
  });
  return claims || givesReference(row, firm ? after : others) ? undefined : main;
}
