import { lowerCase } from '../../../1/portable/unicode.js';
import { memo } from '../../../1/rules/text/memo.js';
import { allMatches } from '../../../1/rules/text/patterns.js';
import type { AnswerType, Gradable } from '../../../edition.js';
import { dropWrapping } from '../reference.js';

/** A question whose answer is one of its options. */
export interface Choice {
  /** The question without its options. */
  stem: string;
  /** Empty where only the reference shows that there are options. */
  options: readonly string[];
  /** The right ones, from 0. */
  right: number[];
}

const LABEL = /(?<=^|\s)(?:\(([A-Ja-j])\)|\[([A-J])\]|([A-Ja-j])[.):])(?=\s)/g;
const MOST_RUNS = 20;

export const toIndex = (letter: string): number => lowerCase(letter).charCodeAt(0) - 97;

/** The longest run of labels from A that are written alike, and the last of those. */
const readWritten = memo((question): Omit<Choice, 'right'> => {
  let runs: { style: string; labels: RegExpExecArray[] }[] = [];
  for (const label of allMatches(LABEL, question)) {
    const index = toIndex(label[1] ?? label[2] ?? label[3] ?? '');
    const style = label[0].replace(/[A-J]/, 'A').replace(/[a-j]/, 'a');
    const opensLine = label.index === 0 || question[label.index - 1] === '\n';
    for (const form of opensLine ? [style, `\n${style}`] : [style]) {
      if (index === 0) runs = [...runs.slice(-MOST_RUNS), { style: form, labels: [] }];
      for (const run of runs) if (run.style === form && run.labels.length === index) run.labels.push(label);
    }
  }
  const weigh = (run: (typeof runs)[number]): number => run.labels.length + (run.style[0] === '\n' ? 0.5 : 0);
  const { labels = [] } = runs.sort((one, other) => weigh(one) - weigh(other)).at(-1) ?? {};
  if (labels.length < 2) return { stem: question, options: [] };
  const options = labels.map((label, at) => {
    const written = question.slice(label.index + label[0].length, labels[at + 1]?.index).trim();
    return (labels[at + 1] ? written : (written.split('\n', 1)[0] ?? '')).replace(/[.,;]+$/, '');
  });
  return { stem: question.slice(0, labels[0]?.index).trim(), options };
}, 1_000);

/** The same for two spellings of one option. Signs are kept, since -4 is not 4. */
export function spellOption(text: string): string {
  return lowerCase(dropWrapping(text.trim()))
    .replace(/^(?:["'“*]|the |an? (?=[a-z]{3}))+|["'”*.,;]{1,6}$/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

function findRight(alias: string, options: readonly string[], isFixed: boolean): number {
  const [, letter, rest] = /^(?:[Oo]ption )?[([]?([A-Za-z])(?:[)\].:]+(?: (.+))?)?$/.exec(alias) ?? [];
  const index = letter === undefined ? -1 : toIndex(letter);
  if (options.length === 0) return rest === undefined && (isFixed || /^\(?[A-J]/.test(alias)) ? index : -1;
  const spelled = options.map(spellOption);
  const isLetter =
    index >= 0 && index < options.length && (rest === undefined || spellOption(rest) === spelled[index]);
  return isLetter ? index : spelled.indexOf(spellOption(alias));
}

/** Undefined unless every alias is an option's letter or its text. */
export function readChoice(
  row: Omit<Gradable, 'response'>,
  aliases: string[],
  fixed?: AnswerType,
): Choice | undefined {
  if (fixed !== undefined && fixed !== 'choice') return undefined;
  const question = row.question ?? '';
  const { stem, options } = row.choices?.length
    ? { stem: question, options: row.choices }
    : readWritten(question);
  if (options.length === 0 && (aliases[0]?.length ?? 0) > 10) return undefined;
  const right = aliases.map((alias) => findRight(alias, options, fixed === 'choice'));
  return right.length > 0 && !right.includes(-1) ? { stem, options, right } : undefined;
}
