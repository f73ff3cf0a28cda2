import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import iconv from 'iconv-lite';
import { findMarkedEncoding } from '../dataset/decode.js';
import type { Gradable, RuleOptions, Verdict } from '../editions/edition.js';
import { editionOf, NEWEST } from '../editions/index.js';
import { isChoices, readAnswerOptions } from '../grading/answer-options.js';
import { type Share, Tally, VERDICTS } from '../grading/label-tally.js';
import { describeError, TercetError } from '../schema/error.js';
import { say, table, tell, warn } from './terminal.js';

interface Flags {
  exact?: boolean;
  tolerance?: string;
  refusal?: string[];
  answer?: string;
  answerAfter?: string;
  edition?: string;
}

interface Row extends Gradable {
  id: unknown;
  label: Verdict | undefined;
}

const LONGEST_LINE = 64 * 2 ** 20;
const SHAPE = 'Write one object on each line, such as {"reference": "Oslo", "response": "It is Oslo."}.';
const OTHER_LABELS = new Map<string, Verdict>([
  ['true', 'correct'],
  ['false', 'wrong'],
  ['incorrect', 'wrong'],
  ['refusal', 'declined'],
]);

function readOptions({ tolerance, refusal }: Flags): RuleOptions {
  if (tolerance === undefined) return { refusals: refusal };
  const fraction = tolerance.trim() === '' ? Number.NaN : Number(tolerance);
  if (fraction >= 0 && fraction <= 1) return { tolerance: fraction, refusals: refusal };
  throw new TercetError({
    code: 'bad-settings',
    what: `--tolerance is ${JSON.stringify(tolerance)}, which is not a fraction from 0 to 1.`,
    fix: 'Write 2% as 0.02.',
  });
}

/** The lines of each piece as it arrives, so that memory stays flat and a pipe gets its verdicts at once. */
async function* readLines(file: string, name: string): AsyncGenerator<string[]> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  let rest = '';
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      decoder ??= iconv.getDecoder(findMarkedEncoding(chunk) ?? 'utf-8');
      const lines = decoder.write(chunk).split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      yield lines;
      if (rest.length > LONGEST_LINE) throw new Error('a line is longer than 64 MiB');
    }
  } catch (error) {
    throw new TercetError({
      code: 'unreadable-file',
      what: `The file cannot be read: ${describeError(error)}.`,
      where: name,
      fix: 'Give the path of a JSON Lines file, or - for standard input.',
    });
  }
  yield [rest + (decoder?.end() ?? '')];
}

const isScalar = (value: unknown): boolean => ['string', 'number', 'boolean'].includes(typeof value);

/** A row may hold other `choices`, such as a chat reply's, so these are no error. */
function readChoices(value: unknown, where: string): string[] | undefined {
  const options = Array.isArray(value) && value.every(isScalar) ? value.map(String) : value;
  if (isChoices(options)) return options;
  if (value !== undefined && value !== null)
    warn(`${where}: "choices" is not a list of up to 26 options, and is ignored.`);
  return undefined;
}

function parseRow(line: string, where: string): Row {
  const refuse = (what: string, fix = SHAPE): never => {
    throw new TercetError({ code: 'bad-row', what, where, fix });
  };
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch (error) {
    refuse(`The line is not JSON: ${describeError(error)}.`);
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    refuse('The line is not a JSON object.');
  const { id, question, reference, choices, response, label } = value as Record<string, unknown>;

  const aliases = reference === null ? [] : [reference].flat();
  if (
    reference !== null &&
    !(aliases.every(isScalar) && aliases.some((alias) => String(alias).trim() !== ''))
  ) {
    refuse(
      reference === undefined ? 'The row has no "reference".' : 'The "reference" is empty, or is not text.',
      'Give the right answer, a list of its aliases, or null where the question has no answer.',
    );
  }
  if (response === undefined) refuse('The row has no "response".');
  if (typeof (question ?? '') !== 'string')
    refuse('The "question" is not text.', 'Give it as a string, or leave it out.');
  const word = String(label ?? '')
    .trim()
    .toLowerCase();
  const known = VERDICTS.find((verdict) => verdict === word) ?? OTHER_LABELS.get(word);
  if (word !== '' && !known) {
    refuse(
      `The label ${JSON.stringify(label).slice(0, 60)} is not a verdict.`,
      `Use one of ${VERDICTS.join(', ')}, or leave it out.`,
    );
  }
  return {
    id,
    question: question as string | undefined,
    reference: reference === null ? null : aliases.map(String),
    choices: readChoices(choices, where),
    response:
      typeof response === 'object' && response !== null ? JSON.stringify(response) : String(response ?? ''),
    label: known,
  };
}

function report(tally: Tally): void {
  const share = ({ count, of }: Share): string => `${((100 * count) / of).toFixed(1)}% (${count} of ${of})`;
  const labels = VERDICTS.filter((one) => tally.count((label) => label === one) > 0);
  const verdicts = VERDICTS.filter(
    (one) => tally.count((label, verdict) => label === one || verdict === one) > 0,
  );
  tell(`agreement: ${share(tally.agreement)}`);
  if (labels.includes('correct')) tell(`agreement on correct or not: ${share(tally.agreementOnCorrect)}`);
  if (labels.includes('wrong')) tell(`wrong answers given credit: ${share(tally.wrongCredited)}`);
  if (labels.includes('declined')) tell(`F1 for declined: ${tally.declinedF1?.toFixed(3)}`);
  const cells = labels.map((row) => [
    row,
    ...verdicts.map((column) => String(tally.count((label, verdict) => label === row && verdict === column))),
  ]);
  tell(`\n${table([['label \\ verdict', ...verdicts], ...cells])}`);
}

export async function gradeFile(file: string, flags: Flags): Promise<void> {
  const edition = flags.edition === undefined ? NEWEST : editionOf(flags.edition, '--edition');
  const names = { answer: '--answer', answerAfter: '--answer-after' };
  const options = { ...readOptions(flags), ...readAnswerOptions(flags, edition, names) };
  const { rules } = edition;
  const grade = flags.exact ? rules.gradeExact : rules.grade;
  const name = file === '-' ? 'standard input' : file;
  const tally = new Tally();
  let [number, rows] = [0, 0];
  for await (const lines of readLines(file, name)) {
    const graded: string[] = [];
    try {
      for (const line of lines) {
        number += 1;
        if (line.trim() === '') continue;
        const row = parseRow(line.trim(), `${name}, line ${number}`);
        const result = grade(row, options);
        if (row.label) tally.add(row.label, result.verdict);
        graded.push(JSON.stringify({ ...result, id: row.id, label: row.label }));
      }
    } finally {
      // The rows before a bad one keep their verdicts.
      if (graded.length > 0) say(graded.join('\n'));
    }
    rows += graded.length;
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
  }
  if (rows === 0) warn(`${name} has no rows.`);
  else if (tally.count() > 0) report(tally);
}
