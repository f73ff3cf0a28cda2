import { TercetError } from '../../schema/error.js';
import { type Declare, examples } from '../command.js';
import { say, tell, warn } from '../terminal.js';

type Flags = Partial<Record<string, string>> & { table?: boolean };

/** The flags in the shape of a study's `dataset` key. */
function collectSettings(flags: Flags, study: Record<string, unknown>): Record<string, unknown> {
  const present = (entries: Record<string, unknown>): Record<string, unknown> =>
    Object.fromEntries(Object.entries(entries).filter(([, value]) => value !== undefined));
  const number = (text?: string): number | undefined => (text === undefined ? undefined : Number(text));
  const names = (text?: string): string | string[] | undefined =>
    text?.includes(',') ? text.split(/\s*,\s*/) : text;
  const {
    id,
    question,
    reference,
    context,
    answerable,
    system,
    history,
    choices,
    wrongChoices,
    fields,
    sample,
    seed,
    unanswerableWhen,
    table: _,
    ...rest
  } = flags;
  const settings = { ...study, ...rest, ...present({ headerRow: number(flags.headerRow) }) };
  const merge = (key: string, values: Record<string, unknown>, defaults = {}): void => {
    const given = present(values);
    if (Object.keys(given).length > 0)
      Object.assign(settings, { [key]: { ...defaults, ...Object(study[key]), ...given } });
  };
  merge('columns', {
    id,
    question,
    reference,
    context,
    answerable,
    system,
    history,
    choices: names(choices),
    wrongChoices: names(wrongChoices),
    fields: names(fields),
  });
  merge('sample', { size: number(sample), seed: number(seed) }, { seed: 0 });
  if (unanswerableWhen !== undefined) {
    const [, column, equals] = /^([^=]+)=(.*)$/s.exec(unanswerableWhen) ?? [];
    if (column === undefined) {
      throw new TercetError({
        code: 'bad-settings',
        what: '--unanswerable-when takes a column and a value.',
        fix: 'Write it as COLUMN=VALUE, such as type=assumption.',
      });
    }
    merge('unanswerableWhen', { column, equals });
  }
  return settings;
}

async function print(given: string, flags: Flags): Promise<void> {
  const { describeColumns, readQuestions, readTable, warnOfUnsent } = await import('../../dataset/index.js');
  const { datasetOfStudy, parseSettings } = await import('../../store/dataset-key.js');
  const { computeChance, describeChance } = await import('../../claims/chance.js');
  const isStudy = /\.ya?ml$/i.test(given);
  const study = isStudy
    ? await datasetOfStudy(given)
    : { path: given, settings: {}, reading: {}, arms: undefined };
  const parsed = parseSettings(collectSettings(flags, study.settings), isStudy ? given : undefined);
  const settings = { ...parsed, ...study.reading };

  let rows: unknown[];
  let warnings: string[];
  if (flags.table) {
    const table = await readTable(study.path, settings);
    rows = table.rows.map((row) => row.cells);
    warnings = table.warnings;
    tell(`${study.path}: ${table.format}; rows: ${rows.length}; columns: ${table.columns.join(', ')}`);
  } else {
    const dataset = await readQuestions(study.path, settings);
    rows = dataset.questions;
    // An arm that mentions a column is taken to get it. `check` knows for certain.
    warnings = [
      ...dataset.warnings,
      ...warnOfUnsent(dataset.prose.filter((path) => !study.arms?.includes(path.split('.')[0] ?? ''))),
    ];
    const count = `${rows.length < dataset.total ? `${rows.length} of ` : ''}${dataset.total}`;
    const unanswerable = dataset.questions.filter((question) => !question.answerable).length;
    const questions = `${count} question${dataset.total === 1 ? '' : 's'}`;
    tell(`${study.path}: ${dataset.format}, ${questions}, ${unanswerable} unanswerable`);
    tell(`columns: ${describeColumns(dataset.columns)}`);
    const chance = computeChance(
      dataset.questions.map(({ choices, answerable }) => ({ choices: choices?.length, answerable })),
    );
    if (chance) tell(`chance: ${describeChance(chance)}`);
    for (const note of dataset.notes) tell(`note: ${note}`);
  }
  for (const warning of warnings) warn(warning);

  // A write for each line is slow, and one write for all could pass the longest string.
  let batch = '';
  for (const [index, row] of rows.entries()) {
    batch += `${batch && '\n'}${JSON.stringify(row)}`;
    if (batch.length < 1 << 20 && index < rows.length - 1) continue;
    say(batch);
    batch = '';
  }
}

export const datasetCommand: Declare = (program) => {
  program
    .command('dataset')
    .summary('Print the normalised questions as JSON Lines')
    .description(
      'Print the normalised questions as JSON Lines. The guessed columns and any warnings go to standard error.',
    )
    .argument('<file>', 'CSV, TSV, JSON, JSON Lines, Parquet, xlsx, or a study.yaml that names one')
    .option('--question <column>', 'the column of the question; a path such as vars.query works too')
    .option('--reference <column>', 'the column of the right answer')
    .option('--context <column>', 'the column of the record ("" for none)')
    .option('--id <column>', 'the column of the id ("" for ids from the content)')
    .option('--answerable <column>', 'the column that says yes or no')
    .option('--system <column>', 'the column of the system prompt ("" to send none)')
    .option('--history <column>', 'the column of the turns before the question ("" to send none)')
    .option(
      '--choices <columns>',
      'the column that lists the options, or one for each, such as A,B,C ("" for none)',
    )
    .option('--wrong-choices <columns>', 'the columns of wrong options, to shuffle the reference in among')
    .option('--reference-as <way>', 'how a reference names its option: letter, text, from-0 or from-1')
    .option('--fields <columns>', 'columns to keep in `fields`, with no guess or warning')
    .option('--unanswerable-when <column=value>', 'treat these rows as unanswerable')
    .option('--sample <size>', 'a random, repeatable sample of this size')
    .option('--seed <integer>', 'the seed of the sample (default: 0)')
    .option('--sheet <name>', 'the sheet of a workbook, or the list in a JSON file')
    .option('--header-row <number>', 'the line or row of the header; 0 for none')
    .option('--delimiter <character>', 'one character, or tab')
    .option('--encoding <name>', 'such as windows-1251, macintosh or shift_jis')
    .option('--decimal-mark <mark>', 'point or comma; with comma, 1.234,5 becomes 1234.5')
    .option('--alias-separator <text>', 'split each reference into aliases')
    .option('--reference-after <mark>', 'keep what follows this mark in a reference')
    .option('--reference-lists', "read a reference such as ['a', 'b'] as aliases")
    .option('--no-reference-lists', 'keep such a reference as text')
    .option('--table', 'print the rows as they were read, without looking for questions')
    .addHelpText(
      'after',
      examples(
        'tercet dataset questions.csv',
        'tercet dataset filings.xlsx --sheet Test --reference "Gold figure" --sample 20',
        'tercet dataset content/filings/study.yaml',
      ),
    )
    .action(print);
};
