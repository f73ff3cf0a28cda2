import type { Gradable, RuleOptions } from '../../edition.js';
import { lowerCase } from '../portable/unicode.js';
import { readQuestion } from './question/question.js';
import { classifyAliases, type Expected, listAliases } from './reference.js';
import type { Lexicon } from './text/words.js';

const NAMES = ['Quorvex Blandiwick', 'Zelmoth Prynnavar', 'Ixtabel Drumquist'];

/** A name of no one, sharing no word with the reference, the question or a phrase of refusal. */
function strangeName(known: string): string {
  const unused = (name: string): boolean =>
    name.split(' ').every((word) => !known.includes(lowerCase(word.slice(0, 4))));
  return NAMES.find(unused) ?? `Xq${'z'.repeat(known.length)}`;
}

function wrongOfItsKind(expected: Expected[], tolerance: number): string | undefined {
  const [first] = expected;
  if (
    first?.kind === 'polar' &&
    expected.every((alias) => alias.kind === 'polar' && alias.yes === first.yes)
  ) {
    return first.yes ? 'No' : 'Yes';
  }
  if (first?.kind !== 'figure' || expected.length > 1 || tolerance >= 1) return undefined;
  // Three to five times the reference is outside any tolerance, and is not the reference in another unit.
  const value = Math.abs(first.figure.value) * 3.7 || 37;
  return value > 1e-6 && value < 1e15 ? String(Number(value.toPrecision(4))) : undefined;
}

export function makeWrongAnswer(
  row: Omit<Gradable, 'response'>,
  options: RuleOptions,
  lexicon: Lexicon,
): string {
  const asked = readQuestion(row.question ?? '', lexicon);
  const aliases = listAliases(row.reference);
  const expected = classifyAliases(aliases, asked);
  const known = [asked.folded, ...expected.map(({ reading }) => reading.folded), ...(options.refusals ?? [])];
  const ofItsKind = options.refusals?.length ? undefined : wrongOfItsKind(expected, options.tolerance ?? 0);
  return ofItsKind ?? strangeName(lowerCase(known.join(' ')));
}
