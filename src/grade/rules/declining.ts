import { DESCRIBES_SOURCE, isClaim, NO_CLAIM } from './claim.js';
import type { Case } from './compare.js';
import { GENERAL, GUESSES, TURNS } from './cues.js';
import { givesEstimate } from './estimate.js';
import { findWhole } from './phrase.js';
import type { Clause, Reading } from './reading.js';
import type { Refusal } from './refusal.js';

const SAYS_ZERO = /\b(?:is|was|be|been|were|probably|likely|so) (?:zero|nil|none|nothing)\W{0,2}$/;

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
function givesReference({ answer, asked, expected }: Case, clauses: Clause[]): boolean {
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
export function standingRefusal(row: Case, refusals: Refusal[]): Refusal | undefined {
  const { answer, asked, expected } = row;
  const firm = refusals.find((refusal) => refusal.kind === 'refusal');
  const main = firm ?? refusals[0];
  if (!main || givesEstimate(row, refusals)) return undefined;
  const last = refusals.findLast((refusal) => refusal.kind === 'refusal') ?? main;
  const others = otherClauses(answer, refusals);
  const after = others.filter((clause) => clause.start > last.at);

  const numeric =
    expected.length > 0
      ? expected.every(({ kind }) => kind === 'figure' || kind === 'date')
      : asked.wantsFigure;
  if (numeric) return after.some((clause) => SAYS_ZERO.test(clause.folded)) ? undefined : main;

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
