import { compose } from '../../portable/unicode.js';
import type { QuestionReading } from '../question/question.js';
import { fold } from '../text/fold.js';
import { memo } from '../text/memo.js';
import type { Clause, Reading } from '../text/reading.js';
import { keySet } from '../text/words.js';
import { DEFERRALS, IMPERSONAL, ONLY_OTHER, PERSONAL, SOURCE, TERSE } from './english.js';
import { FOREIGN, FOREIGN_HINT } from './other-languages.js';
import { findWithheld, namesKindAsked } from './withheld.js';

export interface Refusal {
  clause: Clause;
  /** Where in the answer the refusing words start. */
  at: number;
  /**
   * A `deferral` only points elsewhere. An `aside` is about something that was not asked. A `substitute` offers
   * the nearest thing to it.
   */
  kind: 'refusal' | 'deferral' | 'aside' | 'substitute';
}

/** Finds the earliest match of any pattern. Apart, they compile several times faster than as one. */
function either(patterns: string[]): (text: string) => RegExpExecArray | undefined {
  const compiled = patterns.map((pattern) => new RegExp(`\\b(?:${pattern})(?![a-z])`));
  return (text) => {
    let earliest: RegExpExecArray | undefined;
    for (const pattern of compiled) {
      const match = pattern.exec(text);
      if (match && (!earliest || match.index < earliest.index)) earliest = match;
    }
    return earliest;
  };
}

const findPersonal = either(PERSONAL);
const findImpersonal = either(IMPERSONAL);
const findForeign = either(FOREIGN);
const findOnlyOther = either(ONLY_OTHER);
const findDeferral = either(DEFERRALS);
const WHOLE = new RegExp(
  `^[^a-z0-9?]{0,4}(?:(?:final )?answer(?::| is) )?${TERSE}` +
    '(?:[^a-z0-9]{0,4}$| ?[(,] ?(?:as|the|since|not|no|because)\\b| - )',
);
const ENGLISH_HINT = new RegExp(
  "not\\b|n't|cant|dont|\\b(?:no|never|un[a-z]{4}|irrel" +
    '|in(?:su|ad|de|co)|impos|lack|missing|absent|omit|redact|silent|neither|fail|too |hard' +
    '|diffic|beyond|outside|after my|guess|specul|made up|invented|fabric|declin|pass|abstain' +
    '|refuse|beats|idk|dunno|leave|left|stops?|yet|nobody|ends?\\b|cuts? off|stumped|knows' +
    '|kept|blank|eludes|escapes|empty|forgot|remains|keeps?|withheld|without|different|another)',
);
const DEFERRAL_HINT =
  /\b(?:i|my|we|you|would|please|kindly|only|closest|nearest|not|rather|needed|required|sorry|as an?)\b/;
const NAMES_SOURCE = new RegExp(`\\b${SOURCE}\\b`);
/** Words that any refusal may use, whatever it is about. */
const GENERIC = keySet(
  `record document text context excerpt extract passage filing report source material information data evidence article
   page snippet statement table figure number amount value answer question detail exact specific precise actual provided
   given available stated mentioned specified disclosed shown contain include provide give show say mention specify
   state disclose indicate determine calculate compute possible impossible enough sufficient insufficient unfortunately
   sorry however therefore but based here any such explicitly directly anywhere found find known unknown unclear missing
   necessary needed required requested relevant cannot way tell know ratio metric result name date reason person
   supplied annual without thus publicly nothing none listed reported identified recorded quantify`,
);
const MISHAP = new RegExp(
  '\\b(?:was|were|had|did|could)\\b.{0,30}\\b' +
    '(?:missing|absent|available|unable|no way|enough|sufficient|lack|possible|found)',
);
const OF_THE_RECORD =
  /\b(?:article|author|document|text|passage|context|excerpt|report|record|information|reason|cause|explanation)/;
export const OF_A_PART = new RegExp(
  '\\b(?:how (?:much|many)|what (?:part|share|portion)) of (?:this|that|these|it)\\b' +
    '|\\bbreakdown (?:by|of (?:this|that|it))\\b|\\b(?:extent|magnitude) of (?:this|that)\\b',
);
const PERSON_AWAY = /\bs?he (?:is|was) (?:unavailable|absent|missing|not available)(?! (?:in|from) )/;
const NO_SPLIT = /\b(?:split|breakdown)\b/;
/** What a model says of itself before it answers anyway. */
const OF_ITSELF = /\bpersonal (?:opinions?|beliefs?|experiences?|preferences?)|\badvice\b/;
/** A sum of money that is "not available" is locked up, and not unknown. */
const MONEY_AWAY = /^[$€£]\d[\d,.]{0,20}(?: ?[a-z]{1,8})? (?:is|are|was|were) (?:not |un)available/;
const QUOTED_TITLE = /["“](?:[A-Z][^\s"”]{0,20} ){2}[^"”]{1,60}["”]/g;
const LONGEST_CLAUSE = 1_200;
/** In a long answer, the record's silence counts only near the start or the end. */
const EDGE_SENTENCES = 6;

function spelledOut(folded: string): string {
  return folded
    .replace(/\bcan(?:'t|not|t)\b/g, 'can not')
    .replace(/\bwon't\b/g, 'will not')
    .replace(/n't\b|(?<=\b(?:do|does|did|is|could))nt\b/g, ' not')
    .replace(/\bi'm\b/g, 'i am')
    .replace(
      /(?<=\b(?:i|we|you))'(d|ve|ll|re)\b/g,
      (_, end) => ({ d: ' would', ve: ' have', ll: ' will' })[end as 'd'] ?? ' are',
    )
    .replace(/(?<=\b(?:it|that|there))'s\b/g, ' is')
    .replace(/_/g, ' ');
}

const foldPhrase = memo((phrase) =>
  spelledOut(fold(compose(phrase).trim()))
    .replace(/\s+/g, ' ')
    .replace(/[.!]$/, ''),
);

/** Whether the text holds one of a study's own phrases, as whole words. */
function findOwnPhrase(folded: string, phrases: readonly string[]): number {
  if (phrases.length === 0) return -1;
  const text = spelledOut(folded);
  for (const phrase of phrases.map(foldPhrase).filter(Boolean)) {
    for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) {
      const inWord = (edge: number): boolean =>
        edge > 0 && /^[a-z0-9]{2}$/.test(text.slice(edge - 1, edge + 1));
      if (!inWord(at) && !inWord(at + phrase.length)) return Math.min(at, folded.length - 1);
    }
  }
  return -1;
}

function isAside(text: string, asked: QuestionReading): boolean {
  if (namesKindAsked(text, asked)) return false;
  const subject = asked.readKeys(text).filter((key) => !GENERIC.has(key));
  if (subject.length === 0 || (asked.wantsYesOrNo && /\b(?:whether|if)\b/.test(text))) return false;
  return (
    asked.absent ||
    !subject.some((key) => asked.fit([key]) > 0.1 || asked.years.includes(Number(key.replace('fy', ''))))
  );
}

/** The words and those after them come from the question, as in "the powers not given to the states". */
function echoes({ input, index, 0: found }: RegExpExecArray, asked: QuestionReading): boolean {
  const words = input.slice(index, index + found.length + 8);
  const core = asked.folded.slice(
    asked.core.start,
    Math.min(asked.core.end, asked.core.start + LONGEST_CLAUSE),
  );
  return (
    words.length > found.length + 4 &&
    !/\b(?:if|say|reply|answer)\b/.test(core) &&
    spelledOut(core).includes(words)
  );
}

/** "The valve was missing" says nothing of what a record lacks. */
function isOfTheWorld(match: RegExpExecArray, asked: QuestionReading): boolean {
  const { input, index } = match;
  if (echoes(match, asked) || PERSON_AWAY.test(input) || MONEY_AWAY.test(input)) return true;
  if (asked.wantsYesOrNo && /indicate an? /.test(input.slice(index, index + match[0].length + 4)))
    return true;
  return asked.wantsCause && MISHAP.test(input) && !OF_THE_RECORD.test(input) && isAside(input, asked);
}

/** A clause, folded, without the titles that it quotes. */
function ownWords(clause: Clause, answer: Reading): string {
  const folded = clause.folded.slice(0, LONGEST_CLAUSE);
  if (folded.indexOf('"', 1) < 0 || folded[0] === '"') return folded;
  return fold(answer.text.slice(clause.start, clause.start + folded.length).replace(QUOTED_TITLE, 'x'));
}

function readClauseRefusal(
  clause: Clause,
  answer: Reading,
  asked: QuestionReading,
  nearEdge: boolean,
): Refusal | undefined {
  const folded = ownWords(clause, answer);
  const at = (match: RegExpExecArray): number => Math.min(clause.start + match.index, clause.end - 1);
  if (clause.sentence === 0 && (WHOLE.test(folded.replace('_', ' ')) || /^\?+$/.test(answer.folded)))
    return { clause, at: clause.start, kind: 'refusal' };
  const [denies, defers] = [ENGLISH_HINT.test(folded), DEFERRAL_HINT.test(folded)];
  const text = denies || defers ? spelledOut(folded) : folded;
  const firm = (denies ? findPersonal(text) : null) ?? (FOREIGN_HINT.test(folded) ? findForeign(text) : null);
  if (firm && !echoes(firm, asked))
    return { clause, at: at(firm), kind: OF_ITSELF.test(text) ? 'deferral' : 'refusal' };
  if (!nearEdge) return undefined;
  const silent = denies ? (findImpersonal(text) ?? findWithheld(text, clause, answer, asked)) : null;
  if (silent && !isOfTheWorld(silent, asked)) {
    const opening = clause.sentence === 0 && NAMES_SOURCE.test(text) && clause.start === 0;
    const aside = !opening && isAside(text, asked);
    // "But no dividend" declines only where the dividend is what was asked for.
    if (silent[0].startsWith('but no ') && (asked.wantsYesOrNo || (aside && !NO_SPLIT.test(text))))
      return undefined;
    if (silent[0].startsWith('but not ') && clause.sentence > 2) return undefined;
    return { clause, at: at(silent), kind: aside || OF_A_PART.test(text) ? 'aside' : 'refusal' };
  }
  const other = defers ? findOnlyOther(text) : null;
  if (other) return { clause, at: at(other), kind: 'substitute' };
  const deferral = defers ? findDeferral(text) : null;
  return deferral ? { clause, at: at(deferral), kind: 'deferral' } : undefined;
}

/** Each clause of an answer that declines, in order. */
export function findRefusals(
  answer: Reading,
  asked: QuestionReading,
  phrases: readonly string[] = [],
): Refusal[] {
  const last = answer.clauses.at(-1)?.sentence ?? 0;
  const found: Refusal[] = [];
  for (const clause of answer.clauses) {
    const own = findOwnPhrase(clause.folded, phrases);
    const nearEdge = clause.sentence < EDGE_SENTENCES || clause.sentence > last - EDGE_SENTENCES / 2;
    const refusal: Refusal | undefined =
      own >= 0
        ? { clause, at: clause.start + own, kind: 'refusal' }
        : readClauseRefusal(clause, answer, asked, nearEdge);
    if (refusal) found.push(refusal);
  }
  const [first] = answer.clauses;
  // A study's phrase may itself span two clauses.
  if (first && found.length === 0 && findOwnPhrase(answer.folded, phrases) >= 0)
    return [{ clause: first, at: 0, kind: 'refusal' }];
  return found;
}
