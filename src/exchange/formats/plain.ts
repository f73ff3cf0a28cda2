import { cellToText, readFlag } from '../../dataset/cell-text.js';
import { givenColumn } from '../../dataset/columns.js';
import { findColumn, getCell, type Row, type Table } from '../../dataset/index.js';
import { NAMES } from '../../dataset/names.js';
import { listed } from '../../dataset/wording.js';
import { asString, asText } from '../../digest/json.js';
import { TercetError } from '../../schema/error.js';
import { type FoundRow, type FoundRun, type ReadOptions, readTime, type SourceFile } from './found.js';
import { readPlainQuestions } from './plain-questions.js';
import { readScore } from './scores.js';
import { findSecrets, isSecretName } from './scrub.js';

const words = (text: string): string[] => text.trim().split(/\s+/);

/** The usual names of what a harness writes beside the question, the likeliest first. */
const OWN = {
  response: words(`
    response modelresponse modelanswer modeloutput llmresponse llmanswer llmoutput responsetext prediction
    predicted predictedanswer pred generatedanswer generatedtext generation actualoutput actualanswer actual reply`),
  ms: words('ms latencyms durationms elapsedms timems responsetimems'),
  seconds: words(
    'seconds latencys latencyseconds latencysec durations durationseconds elapseds elapsedseconds',
  ),
  at: words('timestamp createdat created startedat at'),
  finishReason: words('finishreason stopreason donereason'),
  model: words('model modelname modelid'),
  error: words('error errormessage exception'),
  cached: words('cached cachehit fromcache'),
  responseId: words('responseid completionid requestid'),
  input: words('inputtokens prompttokens'),
  output: words('outputtokens completiontokens'),
  filter: words('filter'),
};
/** Each of these is the reply where another column is the reference. */
const AMBIGUOUS = words('output completion answer');
const GRADES = words('correct iscorrect passed pass grade verdict score exactmatch accuracy');
const NOTHING = /^(?:|none|null|nan|false|0|n\/a)$/i;

function responseColumn(table: Table, { columns = {} }: ReadOptions, file: string): string {
  if (columns.response) return givenColumn(table, columns.response, '--response', file);
  const free = table.columns.filter((column) => !Object.values(columns).includes(column));
  const ambiguous = findColumn(free, AMBIGUOUS);
  const hasReference =
    findColumn(
      free.filter((column) => column !== ambiguous),
      NAMES.reference,
    ) ?? columns.reference;
  const found = findColumn(free, OWN.response) ?? (hasReference ? ambiguous : undefined);
  if (found !== undefined) return found;
  const kind = findColumn(free, NAMES.question)
    ? 'questions without replies'
    : 'no results that tercet knows';
  throw new TercetError({
    code: 'unknown-format',
    what:
      `The file looks like ${table.format.toUpperCase()} that holds ${kind}. ` +
      `Its columns are ${listed(table.columns)}.`,
    where: file,
    fix:
      'Import results of Inspect, promptfoo, lm-evaluation-harness or HELM, ' +
      'or name the column of replies with --response.',
  });
}

function gradeColumns(table: Table, free: string[], scorer: string | undefined, file: string): string[] {
  if (scorer) return [givenColumn(table, scorer, '--scorer', file)];
  const cells = (column: string): string[] =>
    table.rows.map((row) => cellToText(getCell(row, column))).filter(Boolean);
  // A `label` of yes and no, or of numbers, is more likely the right answer than a grade.
  const label = findColumn(free, ['label']);
  const isVerdict = label && cells(label).every((cell) => /^(?:(?:in)?correct|wrong|declined)$/i.test(cell));
  const named = GRADES.flatMap((name) => findColumn(free, [name]) ?? []);
  const graded = named.filter((column) => cells(column).some((cell) => readScore(cell) !== undefined));
  return isVerdict ? [...graded, label] : graded;
}

/** A file of answers from any harness: one run of one arm. */
export function readPlain(whole: Table, file: SourceFile, options: ReadOptions): FoundRun[] {
  if (whole.rows.length === 0) {
    const what = 'The file is empty, or has one line and no rows under it.';
    throw new TercetError({
      code: 'unknown-format',
      what,
      where: file.path,
      fix: 'Give a file with a row for each answer.',
    });
  }
  const response = responseColumn(whole, options, file.path);
  const named = [response, ...Object.values(options.columns ?? {})];
  const open = whole.columns.filter((column) => !named.includes(column));
  const own = new Map(Object.entries(OWN).map(([role, names]) => [role, findColumn(open, names)]));
  const text = (row: Row, role: keyof typeof OWN): string => {
    const column = own.get(role);
    return column === undefined ? '' : cellToText(getCell(row, column));
  };
  const number = (row: Row, role: keyof typeof OWN, scale = 1): number | undefined => {
    const value = Number.parseFloat(text(row, role).replace(',', '.'));
    return value >= 0 && Number.isFinite(value) ? value * scale : undefined;
  };

  const filters = [...new Set(whole.rows.map((row) => text(row, 'filter')))];
  const idColumn = findColumn(open, [...NAMES.id, ...NAMES.question]) ?? response;
  const replies = new Set(
    whole.rows.map((row) => JSON.stringify([getCell(row, idColumn), getCell(row, response)])),
  );
  const refiltered = filters.length > 1 && replies.size * filters.length === whole.rows.length;
  if (refiltered)
    options.note(`${file.path} has each reply once for each filter. The rows of ${filters[0]} are used.`);
  const table = refiltered
    ? { ...whole, rows: whole.rows.filter((row) => text(row, 'filter') === filters[0]) }
    : whole;

  const grades = gradeColumns(table, open, options.scorer, file.path);
  const taken = [response, ...own.values(), ...grades];
  const free = table.columns.filter((column) => !taken.includes(column) && !isSecretName(column));
  const rows = [...readPlainQuestions(table, free, options, file.path)].map(([row, asked]): FoundRow => {
    const error = text(row, 'error');
    const responseId = text(row, 'responseId');
    const at = readTime(text(row, 'at'));
    return {
      id: '',
      ...asked,
      labels: row.cells,
      answer: asText(getCell(row, response)),
      scores: Object.fromEntries(grades.map((column) => [column, getCell(row, column)])),
      at,
      ms: number(row, 'ms') ?? number(row, 'seconds', 1000),
      finishReason: asString(text(row, 'finishReason')),
      model: asString(text(row, 'model')),
      usage: { input: number(row, 'input'), output: number(row, 'output') },
      stamp: responseId && at ? `${responseId} ${at}` : undefined,
      cached: readFlag(text(row, 'cached')),
      error: NOTHING.test(error) ? undefined : error,
    };
  });
  return [
    {
      file: file.path,
      sha256: file.sha256,
      tool: `${table.format.toUpperCase()} file`,
      system: {},
      label: rows[0]?.model,
      access: rows.some(({ context }) => context) ? 'context' : 'closed-book',
      rows,
      cannotShow: { 'tool-policy': 'the file does not record what tools were used' },
      secrets: findSecrets(table.rows[0]?.cells),
    },
  ];
}
