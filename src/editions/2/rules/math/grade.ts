import type { RuleGrade } from '../../../edition.js';
import { cutSentence, hasSecondThoughts } from '../declared.js';
import { type Item, toGrade } from '../grades.js';
import { askProse } from '../prose.js';
import { findDifference, readExpression } from './expression.js';
import { type Found, findExpression } from './find.js';

/** The last declared expression, or else the one that the response ends on. */
function findAnswer(item: Item): { found: Found | undefined; isDeclared: boolean } {
  const like = readExpression(item.aliases[0] ?? '');
  for (const declared of item.declared) {
    if (declared.how === 'box')
      return { found: { ...readExpression(declared.text), text: declared.text }, isDeclared: true };
    const found = hasSecondThoughts(item.text, declared)
      ? findExpression(item.text.slice(declared.start), like, false)
      : findExpression(cutSentence(declared.text), like, true);
    if (found) return { found, isDeclared: true };
  }
  return { found: findExpression(item.text, like, false), isDeclared: false };
}

export function gradeMathematics(item: Item): RuleGrade {
  const { text, aliases, question, options } = item;
  const { found, isDeclared } = findAnswer(item);
  const isWhole = found?.text === text && found.tree?.kind !== 'call';
  if (!isWhole && (!isDeclared || !found?.tree)) {
    const inWords = askProse(text, item);
    if (inWords.verdict === 'declined' && !(text === found?.text && aliases.includes(text))) return inWords;
  }
  const asWritten = readExpression(text);
  if (
    aliases.some(
      (alias) =>
        readExpression(alias).spelling === asWritten.spelling &&
        readExpression(alias).unit === asWritten.unit,
    )
  )
    return toGrade(undefined, 'the same value', text);
  if (!found) return toGrade('gives no expression', '', text);
  const faults = aliases.map((alias) =>
    findDifference(readExpression(alias), found, question, options.tolerance),
  );
  const grade = toGrade(faults.includes(undefined) ? undefined : faults[0], 'the same value', found.text);
  return { ...grade, figure: /\d/.test(found.text) };
}
