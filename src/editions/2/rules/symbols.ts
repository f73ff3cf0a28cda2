import type { Reference } from '../../../schema/question.js';
import { lowerCase } from '../../1/portable/unicode.js';
import { listAliases } from '../../1/rules/reference.js';
import type { Gradable, RuleGrade, RuleOptions, Rules, Span } from '../../edition.js';
import { chooseNotation, identifyNotation } from './notation.js';

/** Yi syllables: letters with no case, no accent and no meaning to the rules. */
const STAND_INS = { first: 0xa016, last: 0xa48c, pattern: /[\ua016-\ua48c]/g };

/** Edition 1 reads words and skips symbols. So each piece of notation is shown to it as a word of one rare letter. */
class Mask {
  private readonly standIns = new Map<string, string>();
  private readonly written = new Map<string, string>();
  private readonly taken: Set<string>;
  private next = STAND_INS.first;

  constructor(
    private readonly notation: RegExp,
    texts: readonly string[],
  ) {
    this.taken = new Set(texts.flatMap((text) => text.match(STAND_INS.pattern) ?? []));
  }

  private standIn(written: string): string {
    const id = identifyNotation(written);
    const known = this.standIns.get(id);
    if (known) return known;
    while (this.next < STAND_INS.last && this.taken.has(String.fromCharCode(this.next))) this.next++;
    // The reference is masked first, so only notation that it lacks can come to share the last letter.
    const letter = String.fromCharCode(this.next < STAND_INS.last ? this.next++ : this.next);
    this.standIns.set(id, letter);
    return letter;
  }

  apply(text: string): string {
    return text.replace(this.notation, (written, at: number) => {
      const letter = this.standIn(written);
      this.written.set(letter, written);
      const touches = (neighbour = ''): string => (/\w/.test(neighbour) ? ' ' : '');
      return `${touches(text[at - 1])}${letter}${touches(text[at + written.length])}`;
    });
  }

  applyToReference(reference: Reference): Reference {
    return reference === null ? null : listAliases(reference).map((alias) => this.apply(alias));
  }

  /** Keeps every offset. `ends` gives where a piece of notation really ends, by where its letter does. */
  applyToPassage(passage: string): { text: string; ends: Map<number, number> } {
    const ends = new Map<number, number>();
    const text = passage.replace(this.notation, (written, at: number) => {
      ends.set(at + 1, at + written.length);
      return this.standIn(written).padEnd(written.length);
    });
    return { text, ends };
  }

  /** Each letter goes back to the spelling that was masked last. */
  remove(text: string): string {
    return text.replace(STAND_INS.pattern, (letter) => this.written.get(letter) ?? letter);
  }

  /** The answer has all of the alias's notation, and has put none on the alias's plain words, as C♯ does on C. */
  allows(alias: string, answer: string): boolean {
    const plainWords = (text: string): string[] => lowerCase(text).match(/[a-z0-9]+/g) ?? [];
    const [wanted, said] = [plainWords(alias), plainWords(answer)];
    return [...this.written].every(([letter, written]) => {
      if (alias.includes(letter)) return answer.includes(letter);
      const [base = ''] = plainWords(identifyNotation(written));
      return !answer.includes(letter) || !wanted.includes(base) || said.includes(base);
    });
  }
}

const LONGEST_BASIS = 200;

function gradeMasked(rules: Rules, row: Gradable, options?: RuleOptions): RuleGrade {
  const aliases = listAliases(row.reference);
  const notation = row.reference === null ? undefined : chooseNotation(aliases, row.response);
  if (!notation) return rules.grade(row, options);
  const mask = new Mask(notation, [...aliases, row.question ?? '', row.response]);
  const reference = aliases.map((alias) => mask.apply(alias));
  const masked = {
    ...row,
    reference,
    question: mask.apply(row.question ?? ''),
    response: mask.apply(row.response),
  };
  let grade = rules.grade(masked, options);
  const allowed = reference.filter((alias) => mask.allows(alias, masked.response));
  if (grade.verdict === 'correct' && allowed.length < reference.length) {
    grade =
      allowed.length > 0
        ? rules.grade({ ...masked, reference: allowed }, options)
        : { ...grade, verdict: 'wrong', reason: 'another symbol', plain: false };
  }
  const basis = Array.from(mask.remove(grade.basis)).slice(0, LONGEST_BASIS).join('');
  return { ...grade, reason: mask.remove(grade.reason), basis };
}

/** The same rules, with ♭, ♯, chess pieces and the like kept as part of an answer. */
export function keepSymbols(rules: Rules): Rules {
  return {
    ...rules,
    grade: (row, options) => gradeMasked(rules, row, options),
    traceToRecord(row, record, options) {
      const aliases = listAliases(row.reference);
      const notation = chooseNotation(aliases, [row.answer, ...record].join('\n'));
      if (!notation) return rules.traceToRecord(row, record, options);
      const mask = new Mask(notation, [...aliases, row.question ?? '', row.answer, ...record]);
      const masked = {
        ...row,
        reference: mask.applyToReference(row.reference),
        question: mask.apply(row.question ?? ''),
        answer: mask.apply(row.answer),
        quotes: row.quotes?.map((quote) => mask.apply(quote)),
      };
      const passages = record.map((passage) => mask.applyToPassage(passage));
      const texts = passages.map(({ text }) => text);
      const trace = rules.traceToRecord(masked, texts, options);
      const widen = (span: Span): Span => ({
        ...span,
        end: passages[span.passage]?.ends.get(span.end) ?? span.end,
      });
      return trace && { ...trace, spans: trace.spans.map(widen) };
    },
  };
}
