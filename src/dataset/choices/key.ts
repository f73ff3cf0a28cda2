import { LETTERS } from '../../schema/choices.js';
import type { ReferenceAs } from '../../schema/dataset.js';
import { TercetError } from '../../schema/error.js';
import type { Remarks } from '../reading.js';
import { places, quoted } from '../wording.js';
import type { Options } from './cell.js';

/** A row's options, and the words by which its reference points to one of them. */
export interface Keyed extends Options {
  answers: string[];
  where: string;
}

/** A way for a reference to point to an option. */
export type Way = ReferenceAs | 'label' | 'mixed';

const LETTERED = /^(?:(?:option|choice|answer)[\s_:]*)?[([]?([a-z])(?:[)\].:]+\s*(.*))?$/is;
const loosen = (text: string): string =>
  text.normalize().toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '');

function findText(answer: string, { texts }: Options): number {
  const exact = texts.indexOf(answer);
  return exact >= 0 ? exact : texts.map(loosen).indexOf(loosen(answer));
}

function findLetter(answer: string, { texts }: Options): number {
  const [, letter, text] = LETTERED.exec(answer) ?? [];
  const index = letter === undefined ? -1 : LETTERS.indexOf(letter.toUpperCase());
  return !text || loosen(text) === loosen(texts[index] ?? '') ? index : -1;
}

// pandas writes the whole numbers of a column with gaps as 1.0.
const dropZeros = (answer: string): string => answer.replace(/(?<=^\d+)\.0+$/, '');
const readNumber = (answer: string): number => (/^\d+$/.test(dropZeros(answer)) ? Number(answer) : -1);

const FIND: Record<Way, (answer: string, options: Options) => number> = {
  label: (answer, { labels = [] }) => labels.map(loosen).indexOf(loosen(dropZeros(answer))),
  letter: findLetter,
  text: findText,
  'from-0': readNumber,
  'from-1': (answer) => readNumber(answer) - 1,
  mixed(answer, options) {
    const [letter, text] = [findLetter(answer, options), findText(answer, options)];
    const found = new Set([letter, text].filter((index) => options.texts[index]));
    return found.size === 1 ? Math.min(...found) : -1;
  },
};

const MEANINGS: Record<Way, string> = {
  label: "an option's label",
  letter: "an option's letter",
  text: "an option's text",
  'from-0': "an option's number, counted from 0",
  'from-1': "an option's number, counted from 1",
  mixed: "an option's letter or its text",
};

/** The place of the one option that the row's reference points to. */
export function findOption(row: Keyed, way: Way): number | undefined {
  const [first = -1, ...others] = row.answers.map((answer) => FIND[way](answer, row));
  return row.texts[first] && others.every((other) => other === first) ? first : undefined;
}

/** Each way, with the rows that it cannot read. The way that reads most comes first. */
export function tryWays(rows: Keyed[], given?: ReferenceAs): { way: Way; unread: Keyed[] }[] {
  return (given ? [given] : (Object.keys(FIND) as Way[]))
    .map((way) => ({ way, unread: rows.filter((row) => findOption(row, way) === undefined) }))
    .sort((a, b) => a.unread.length - b.unread.length);
}

function refuseUnread(way: Way, unread: Keyed[], rows: Keyed[], file: string): TercetError {
  const { answers = [], texts = [] } = unread[0] ?? {};
  const isSeveral = answers.length > 1 || /^[A-J](?:(?:[\s,;&/|]|and)*[A-J])+$/.test(answers[0] ?? '');
  const others = unread.length < rows.length ? ` In the other rows it is ${MEANINGS[way]}.` : '';
  return new TercetError({
    code: 'reference-not-an-option',
    what: isSeveral
      ? `The reference ${quoted(answers.join(', '))} names several options. Only one can be right.`
      : `The reference ${quoted(answers[0] ?? '')} names none of the row's ${texts.length} options.${others}`,
    where: `${file}, ${places(unread.map(({ where }) => where))}`,
    fix:
      'Mend the row, or name the right column in `columns.reference`. ' +
      'If these are no options, set `columns: { choices: "" }`.',
  });
}

/** The one way that reads the whole file. Where two do and differ, only the author can say. */
export function chooseWay(
  rows: Keyed[],
  tried: ReturnType<typeof tryWays>,
  firstNumber: number | undefined,
  file: string,
  { notes, warnings }: Remarks,
): Way {
  const { way: best = 'letter', unread = [] } = tried[0] ?? {};
  if (unread.length > 0) throw refuseUnread(best, unread, rows, file);
  const fitting = tried.filter((one) => one.unread.length === 0 && one.way !== 'mixed').map(({ way }) => way);
  const named = fitting.find((way) => way === `from-${firstNumber}` && !fitting.includes('text'));
  const way = named ?? best;
  const row = rows.find((one) => fitting.some((other) => findOption(one, other) !== findOption(one, way)));
  if (row === undefined || way === 'label' || (named && firstNumber === 0)) {
    if (way !== 'letter' && way !== 'label')
      notes.push(`Each reference is ${MEANINGS[way]}, and becomes its letter.`);
    return way;
  }
  const answer = quoted(row.answers[0] ?? '');
  const readings = fitting.map(
    (one) => `${MEANINGS[one]} (${quoted(row.texts[findOption(row, one) ?? 0] ?? '')})`,
  );
  const settings = fitting.map((one) => `\`referenceAs: ${one}\``).join(' or ');
  if (named || way === 'letter') {
    warnings.push(
      `The reference ${answer} (${row.where}) could be ${readings.join(' or ')}. ` +
        `It is read as ${MEANINGS[way]}. Set ${settings} to decide.`,
    );
    return way;
  }
  throw new TercetError({
    code: 'ambiguous-option',
    what: `The reference ${answer} could be ${readings.join(' or ')}, and no row settles it.`,
    where: `${file}, ${row.where}`,
    fix: `Set ${settings}. The flag is --reference-as.`,
  });
}
