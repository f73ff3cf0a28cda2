import type { QuestionReading } from '../question/question.js';
import { allMatches, anyOf, wordPattern } from '../text/patterns.js';
import type { Clause, Reading } from '../text/reading.js';
import { keySet } from '../text/words.js';
import { CONCLUDES, GENERAL } from './cues.js';

const YES = anyOf(
  `yes (?:that's|that_is)_(?:right|correct|true) yeah yep yup true correct affirmative indeed absolutely
   certainly definitely y(?=\\W?$) sure_(?:did|does|is|was|has) ja si oui haan han ji_haan jee_haan
   ji(?!_nah) bilkul(?!_nah)`,
);
const NO = anyOf(
  `(?:that's|that_is)_(?:wrong|incorrect|false|not_(?:right|correct|true)) no nope n(?=\\W?$) false
   incorrect negative not_(?:really|at_all|quite|yet|true|(?:for|in)_[a-z0-9]{2,15})
   (?:absolutely|certainly|definitely|probably|apparently|evidently|unfortunately|sadly)_not
   no_l[oa]_[a-z]{2,10}(?=\\W?$) never nein non (?:ji_|jee_|bilkul_)?nahin? nhi`,
);
const STOP =
  "(?=\\s?(?:$|[^\\sa-z0-9/'-]|- )| (?:it|they|he|she|the|there|i|we|because|since|as|but|and)\\b)";
const OPENS = new RegExp(`^[^a-z0-9]{0,3}(?:(${NO})|${YES})${STOP}`);
const WITHIN = new RegExp(
  '(?:\\b(?:answer|verdict|antwort|respuesta|reponse|jawab)' +
    '(?: to [^.:]{1,60})?(?: is| would be| ist| lautet| es| est)?:?' +
    '|\\b(?:so|therefore|say|probably|likely|think|believe|it is|is(?= true| false))|[,:]) "?' +
    "(?:(no|false|nein|non)|yes|true|ja|oui)(?= ?(?:$|[^\\sa-z0-9'-]))",
);
const BOTH = /^\W{0,3}(?:yes (?:and|or) no|no (?:and|or) yes|yes\/no|maybe|it depends|possibly|perhaps)\b/;
const ELLIPSIS = new RegExp(
  '^(?:i (?:think|believe) )?(?:it|they|he|she|there|that|the company) ' +
    '(?:[a-z]{3,10}ly )?(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|wo|ca)' +
    "(n't| ?not)?(?:(?: (?:appear|seem) (?:to|so))?\\W{0,2}$|, (?:by|yes|with|at|in) )" +
    "|^(?:but )?i (?:do(n't| not) )?(?:think|believe) so\\b",
);
const NEGATION =
  /\b(?:not(?! only)|no|never|none|neither|without|cannot|nicht|keine?n?|pas|aucune?|nahin?|failed to)\b|n't\b/g;
const NO_STATEMENT = wordPattern(
  "whether if to_(?:determine|assess|answer|calculate|evaluate) let's let_me need_to",
);
const OPPOSITES = [
  [
    'increase rise rose risen ' +
      'raise grow grew grown growth up higher improve improvement gain expand more larger greater exceed above',
    'decrease decline fall fell ' +
      'fallen drop down lower reduce reduction cut shrink shrank worsen deteriorate less fewer smaller below',
  ],
  ['positive profit profitable surplus', 'negative loss unprofitable deficit'],
  ['approve pass accept', 'reject defeat fail'],
  ['healthy strong', 'unhealthy weak'],
  ['win', 'lose lost'],
  ['before earlier', 'after later'],
].map((pair) => pair.map(keySet));
const STILL = wordPattern('unchanged flat the_same steady');

interface Polarity {
  yes: boolean;
  clause: Clause;
}

/** The yes or no that a folded text opens with. */
export function openingPolarity(folded: string): boolean | undefined {
  const match = BOTH.test(folded) ? null : OPENS.exec(folded);
  return match ? match[1] === undefined : undefined;
}

export function spokenPolarity(clause: Clause): boolean | undefined {
  const opening = clause.listed ? undefined : openingPolarity(clause.folded);
  if (opening !== undefined) return opening;
  const match = WITHIN.exec(clause.folded) ?? ELLIPSIS.exec(clause.folded);
  return match ? (match[1] ?? match[2]) === undefined : undefined;
}

/** A clause that restates the question agrees with it, unless it negates it or says the opposite. */
export function impliedPolarity(
  clause: Clause,
  asked: QuestionReading,
): { yes: boolean; fit: number } | undefined {
  if (clause.folded.endsWith('?') || NO_STATEMENT.test(clause.folded)) return undefined;
  const main = clause.folded
    .slice(0, 400)
    .replace(/^(?:(?:al)?though|while|despite) [^,]{1,200}, |\bno (?:doubt|question)\b/g, '');
  const text = main.split(/, (?:as|because|since|which|with)\b| because /, 1)[0] ?? '';
  const keys = asked.readKeys(text.replace(/\b(?:went|gone|is|was|were) up\b/, 'rose'));
  const has = (side: ReadonlySet<string> | undefined): boolean => keys.some((key) => side?.has(key));
  let opposite = false;
  for (const sides of OPPOSITES) {
    const side = sides.findIndex((words) => [...asked.topic.keys()].some((key) => words.has(key)));
    if (side < 0) continue;
    const [same, other] = [has(sides[side]), has(sides[1 - side]) || STILL.test(text)];
    if (!same && !other && !/\bno\b/.test(text)) return undefined;
    opposite ||= other && !same;
    keys.push(...(sides[side] ?? []));
  }
  const fit = asked.fit(keys);
  const negated = allMatches(NEGATION, text).length > 0;
  return fit >= 0.45 ? { yes: negated === opposite, fit } : undefined;
}

/** The yes or no that an answer commits to. */
export function findPolarity(
  clauses: Clause[],
  answer: Reading,
  asked: QuestionReading,
): Polarity | undefined {
  if (BOTH.test(answer.folded)) return undefined;
  let spoken: Polarity | undefined;
  for (const clause of clauses) {
    const yes = spokenPolarity(clause);
    const overrides = /\b(?:final answer|actually|wait|correction)\b/.test(clause.folded);
    if (yes !== undefined && (!spoken || overrides)) spoken = { yes, clause };
  }
  if (spoken) return spoken;
  let top: (Polarity & { score: number }) | undefined;
  for (const clause of clauses) {
    const implied = impliedPolarity(clause, asked);
    const score =
      (implied?.fit ?? 0) +
      (CONCLUDES.test(clause.folded) ? 0.3 : 0) -
      (GENERAL.test(clause.folded) ? 0.25 : 0);
    if (implied && score > (top?.score ?? 0)) top = { yes: implied.yes, clause, score };
  }
  return top;
}
