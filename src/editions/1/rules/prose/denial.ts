import type { QuestionReading } from '../question/question.js';
import { matchAt, type Stretch } from '../text/patterns.js';
import { keySet } from '../text/words.js';
import { DENIED, DENIED_AFTER } from './cues.js';

const NEGATED_VERB = /(?:not|never|n't|no longer)((?: [a-z]{2,15}){1,3}) $/;
const NOT_THE = / (?:is|was)(?: not|n't| no longer| never) ([^,.;]{1,60})/y;
const DID_NOT = / (?:(?:did|does)(?: not|n't)|never) ([^,.;]{1,60})/y;
const TOOK_NO_PART =
  / (?:(?:was|is)(?: not|n't) involved|(?:had|has|played) no (?:role|part)|did(?: not|n't) [a-z]{2,12} it\b)/y;
const LEGAL_FORM = /,? (?:llp|llc|ltd|inc|plc|corp|gmbh|ag)\b\.?/y;
/** Verbs that only join a thing to its value. */
const LINKS = keySet('reach hit report post record total use uses');

const asksInNegative = (asked: QuestionReading): boolean => /\b(?:not|never|no)\b|n't/.test(asked.folded);

/** "The designer" is the question's "designed". */
const isOfQuestion = (key: string, asked: QuestionReading): boolean =>
  asked.keys.has(key) || asked.keys.has(key.replace(/(?<=.{4})[eo]r$/, ''));

/** Whether a figure, date or name is denied. "It does not own 31" denies in the question's own words. */
export function isDenied(item: Stretch, before: string, folded: string, asked: QuestionReading): boolean {
  if (DENIED.test(before) || matchAt(DENIED_AFTER, folded, item.end)) return true;
  const verb = NEGATED_VERB.exec(before)?.[1];
  return (
    verb !== undefined &&
    !asksInNegative(asked) &&
    asked.readKeys(verb).every((key) => asked.keys.has(key) || LINKS.has(key))
  );
}

/** Whether what follows a name denies it the part that the question asks about. */
export function isDeniedItsRole(name: Stretch, folded: string, asked: QuestionReading): boolean {
  if (asked.keys.has('not')) return false;
  const end = name.end + (matchAt(LEGAL_FORM, folded, name.end)?.[0].length ?? 0);
  if (matchAt(TOOK_NO_PART, folded, end)) return true;
  const role = matchAt(NOT_THE, folded, end)?.[1];
  if (role !== undefined && asked.fit(asked.readKeys(role)) >= 0.6) return true;
  const keys = asked.readKeys(role ?? matchAt(DID_NOT, folded, end)?.[1] ?? '');
  return keys.length > 0 && !asksInNegative(asked) && keys.every((key) => isOfQuestion(key, asked));
}
