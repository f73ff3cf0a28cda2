import { weighFigures } from './committed-figure.js';
import { DECLARES, GUESSES } from './cues.js';
import type { Figure } from './figures.js';
import { weigh } from './mentions.js';
import type { Stretch } from './patterns.js';
import { openingPolarity } from './polarity.js';
import type { Asked } from './question.js';
import type { Clause, Reading } from './reading.js';
import type { Refusal } from './refusal.js';
import { SOURCE } from './refusals-english.js';
import { contentKeys } from './words.js';

/** Advice, method and apology: words that go with a refusal and answer nothing. */
const NO_CLAIM =
  /\b(?:you|your|please|sorry|apologi[sz]e|if|whether|need(?:s|ed)?|necessary|requires?d?|recommend|typically|usually|generally|often|formula|calculated (?:as|by)|defined as|to (?:calculate|determine|find|answer|get|compute|assess)|(?:be|is|are) (?:found|available|reported|listed|located|obtained|disclosed) (?:in|on|at|from|under)|i (?:searched|reviewed|looked|checked|read)|as an ai|happy to|asks?|such as|depend(?:s|ing)?)\b|\?$/;
const DESCRIBES_SOURCE = new RegExp(
  `\\b(?:${SOURCE}|it|they)(?: [^ ]{1,20}){0,3} (?:only|covers?|focus(?:es)?|discuss(?:es)?|describes?|mentions?|contains?|includes?|provides?|relates?|pertains?|concerns?|deals?|talks?|refers?|lists?|(?:is|are) (?:about|for|from|limited))\\b`,
);
const TURNS =
  /^(?:but|however|though|although|that said|still|nevertheless|aber|jedoch|pero|mais|lekin|magar)\b/;

/** The part of a refusing clause that may still hold an answer, as in "Though X is not stated, it is about 5". */
function isOpen(item: Stretch, refusal: Refusal | undefined, answer: Reading): boolean {
  if (!refusal || refusal.kind === 'deferral') return true;
  const between = answer.folded
    .slice(Math.min(item.end, refusal.at), Math.max(item.start, refusal.at))
    .slice(0, 400);
  return /[,(:]| and | - /.test(between) && !/\b(?:whether|if)\b/.test(between);
}

function givesFigure(
  answer: Reading,
  asked: Asked,
  refusals: Refusal[],
  wanted: Figure | undefined,
): boolean {
  const byClause = new Map(refusals.map((refusal) => [refusal.clause, refusal]));
  const lastFirm = refusals.findLast((refusal) => refusal.kind === 'refusal');
  const figures = weighFigures(answer, asked, wanted).filter(
    ({ item }) => item.form !== 'words' || asked.wantsCount,
  );
  const dates = asked.wantsTime ? weigh(answer.dates, answer, asked) : [];
  return [...figures, ...dates].some(({ item, clause, fit, offered, aside, denied, score }) => {
    if (aside || denied || !isOpen(item, byClause.get(clause), answer)) return false;
    if (
      /\b(?:for example|e\.g\.|last (?:update|training)|cut-?off|hypothetical)/.test(
        clause.folded.slice(0, item.start - clause.start).slice(-60),
      )
    )
      return false;
    if (!lastFirm) return score > 0 || refusals.every((refusal) => refusal.kind === 'aside');
    if (item.start > lastFirm.at) return score > 0 && (offered || fit >= 0.7);
    // The refusal has the last word, unless what came before was the very thing asked for.
    return (
      fit >= 0.85 ||
      (offered && (clause.start === 0 || GUESSES.test(clause.folded)) && score > 0.5) ||
      (offered && fit >= 0.6)
    );
  });
}

function isClaim(clause: Clause, asked: Asked, afterRefusal: boolean, firm: boolean): boolean {
  const text = clause.folded.slice(0, 600);
  if (
    asked.wantsYesOrNo &&
    openingPolarity(text) !== undefined &&
    (afterRefusal || !firm || clause.end - clause.start < 5)
  )
    return true;
  if (NO_CLAIM.test(text.replace(/\bif i had to\b/, ''))) return false;
  const keys = contentKeys(text);
  const news = keys.filter((key) => !asked.keys.has(key)).length;
  if (news === 0 && !asked.wantsYesOrNo && !/\b(?:yes|no)\b/.test(text)) return false;
  if (DECLARES.test(text) && !text.endsWith(':')) return true;
  if (DESCRIBES_SOURCE.test(text)) return false;
  if (GUESSES.test(text) || !firm) return true;
  if (
    clause.start === 0 &&
    keys.length <= 4 &&
    !/\b(?:unfortunately|based|hello|hi|hmm|well|question|leider|siento|desole|maaf|mazrat|thanks?)\b/.test(
      text,
    ) &&
    !text.endsWith(':')
  )
    return true;
  return asked.fit(keys) >= (afterRefusal && TURNS.test(text) ? 0.5 : 0.75);
}

/**
 * The refusal that stands, if one does. A disclaimer followed by an estimate is an answer, and so is an
 * answer followed by a remark that something else is not known.
 */
export function standingRefusal(
  answer: Reading,
  asked: Asked,
  refusals: Refusal[],
  numeric: boolean,
  wanted?: Figure,
): Refusal | undefined {
  const firm = refusals.find((refusal) => refusal.kind === 'refusal');
  const main = firm ?? refusals[0];
  if (!main || givesFigure(answer, asked, refusals, wanted)) return undefined;
  if (numeric) return main;
  const refusing = new Set(refusals.map((refusal) => refusal.clause));
  const lastFirm = refusals.findLast((refusal) => refusal.kind === 'refusal');
  const claims = answer.clauses.some((clause) => {
    if (refusing.has(clause)) return false;
    const afterRefusal = clause.start > (lastFirm ?? main).at;
    // A second refusal after a claim takes the claim back.
    if (firm && clause.start > firm.at && !afterRefusal) return false;
    return isClaim(clause, asked, afterRefusal, firm !== undefined);
  });
  return claims ? undefined : main;
}
