import type { RuleGrade } from '../../edition.js';
import { hasSecondThoughts } from './declared.js';
import { type Item, toGrade } from './grades.js';
import { findDifference, readExpression } from './math/expression.js';
import { looksMathematical, readWhole } from './math/find.js';
import { askProse } from './prose.js';
import { dropWrapping } from './reference.js';

const ONLY_MARKS = /^[ !-/:-@[-`{-~]+$/;

/** Where the reference is brackets or other marks, every one counts. */
function gradeMarks(answer: string, item: Item): RuleGrade | undefined {
  if (!item.aliases.every((alias) => ONLY_MARKS.test(alias))) return undefined;
  const written =
    /[ !-/:-@[-`{-~]*$/.exec(answer.slice(-2_000))?.[0].replace(/^: /, '').replace(/\s/g, '') ?? '';
  const forms = [written, written.replace(/\.$/, ''), written.replace(/^["'`]|["'`]?\.?$/g, '')];
  if (forms[1] === '' && written !== answer) return undefined;
  const isSame = item.aliases.some((alias) => forms.includes(alias.replace(/\s/g, '')));
  return toGrade(isSame ? undefined : 'other marks', 'the same marks', answer);
}

/** Against a reference such as `x` or `2-3`, a formula is still a formula. */
function gradeFormula(answer: string, item: Item): RuleGrade | undefined {
  if (
    item.options.answer === 'text' ||
    !item.aliases.every((alias) => /^[a-z]{1,2}$|^[\d ,+*/()-]+$/.test(alias))
  )
    return undefined;
  const given = looksMathematical(answer) ? readWhole(answer) : undefined;
  if (!given) return undefined;
  const faults = item.aliases.map((alias) => findDifference(readExpression(alias), given, item.question));
  return toGrade(faults.includes(undefined) ? undefined : faults[0], 'the same value', answer);
}

/** Free text goes to the prose rules: the answer that a response closes on, or else all of it. */
export function gradeText(item: Item): RuleGrade {
  const {
    text,
    declared: [last],
  } = item;
  const closes =
    last &&
    (last.how !== 'said' ||
      (last.end === text.length && last.text.length <= 80 && !/[.!?] /.test(last.text)));
  const answer = closes && !hasSecondThoughts(text, last) ? dropWrapping(last.text) : text;
  const special = gradeMarks(answer, item) ?? gradeFormula(answer, item);
  if (special) return special;
  if (answer === text || last?.how !== 'said') return askProse(answer, item);
  // "The answer is the second one" needs the rest of the response, and so does a refusal.
  const [closing, whole] = [askProse(answer, item), askProse(text, item)];
  const pointsBack =
    /^(?:the )?(?:first|second|last|former|latter|above|based|in|from|found|not|that|this|it)\b/.test(answer);
  return pointsBack || (whole.verdict === 'declined' && item.declared.length === 1) ? whole : closing;
}
