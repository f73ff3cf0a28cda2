import { cellToText } from '../../../dataset/cell-text.js';
import { givenColumn } from '../../../dataset/columns.js';
import { findColumn, getCell, type Table } from '../../../dataset/index.js';
import { LATER_NAMES, NAMES } from '../../../dataset/names.js';
import { isCells } from '../../../dataset/table.js';
import { listed } from '../../../dataset/wording.js';
import { TercetError } from '../../../schema/error.js';
import type { ReadOptions } from '../found.js';
import { findScore, listWanted } from '../score-names.js';
import { readScore } from '../scores.js';
import { readList } from './replies.js';

const words = (text: string): string[] => text.trim().split(/\s+/);

/** The usual names of what a harness writes beside the question, the likeliest first. */
const OWN = {
  ms: words('ms latencyms durationms elapsedms timems responsetimems'),
  seconds: words(`
    seconds latencys latencyseconds latencysec durations durationseconds elapseds elapsedseconds timeseconds`),
  timestamp: words('timestamp createdat created startedat at'),
  finish_reason: words('finishreason stopreason donereason finishreasons'),
  model: words('model modelname modelid'),
  error: words('error errormessage exception'),
  cached: words('cached cachehit fromcache'),
  response_id: words('responseid completionid requestid'),
  input_tokens: words('inputtokens prompttokens usageinputtokens usageprompttokens'),
  output_tokens: words('outputtokens completiontokens usageoutputtokens usagecompletiontokens'),
  // Anthropic and Inspect count these apart from the input. OpenAI's `cached_tokens` are part of it.
  cache_read_tokens: words('cachereadinputtokens inputtokenscacheread usagecachereadinputtokens'),
  cache_write_tokens: words('cachecreationinputtokens inputtokenscachewrite usagecachecreationinputtokens'),
  retrieved: LATER_NAMES.context.filter((name) => name.startsWith('retriev')),
  filter: words('filter'),
};
export type OwnRole = keyof typeof OWN;
export type OwnColumns = Partial<Record<OwnRole, string>>;

const REPLY = words(`
  response modelresponse modelanswer modeloutput llmresponse llmanswer llmoutput responsetext prediction
  predicted predictedanswer pred generatedanswer generatedtext generation actualoutput actualanswer actual reply
  rawresponse rawoutput modelprediction modelcompletion`);
const REPLIES = [...REPLY, ...REPLY.map((name) => `${name}s`), 'replies', 'completions'];
/** Each of these is the reply where another column is the reference. */
const REPLY_OR_REFERENCE = words('output completion answer outputs');
/** Harnesses also give these names to what they cut out of a reply. */
const ANYONES_ANSWER = words('answer finalanswer label');
const REFERENCES = [...NAMES.reference.slice(0, NAMES.reference.indexOf('gold') + 1), 'label'];
const GRADES = words('correct iscorrect passed pass grade verdict score scores exactmatch accuracy');

const findAll = (columns: string[], names: string[]): string[] => [
  ...new Set(names.flatMap((name) => findColumn(columns, [name]) ?? [])),
];

/** A column under the role's own name settles it, and so do columns that say the same. */
function refuseRivals({ rows }: Table, role: string, fitting: string[], file: string): void {
  const [first = '', ...others] = fitting;
  const rivals = others.filter((other) =>
    rows.some((row) => cellToText(getCell(row, other)) !== cellToText(getCell(row, first))),
  );
  if (rivals.length === 0 || findColumn([first], [role])) return;
  const flags = [first, ...rivals].map(
    (name) => `--${role} ${/^[\w.-]+$/.test(name) ? name : listed([name])}`,
  );
  throw new TercetError({
    code: 'ambiguous-column',
    what: `More than one column could be the ${role}, and they differ: ${listed([first, ...rivals])}.`,
    where: file,
    fix: `Name the one to use: ${flags.join(' or ')}.`,
  });
}

/** Unless the user says that there are only scores, any other column of text may be the replies. */
export function mayHoldReplies(
  { rows }: Table,
  others: string[],
  { score, kept = [], columns }: ReadOptions,
): boolean {
  const isText = (column: string): boolean =>
    rows.some((row) => /\p{L}/u.test(cellToText(getCell(row, column))));
  return score === undefined && kept.length === 0 && columns?.response === undefined && others.some(isText);
}

export function refuseNoReplies(table: Table, file: string): TercetError {
  const holds = findColumn(table.columns, NAMES.question)
    ? 'questions without replies'
    : 'no results that tercet knows';
  return new TercetError({
    code: 'unknown-format',
    what:
      `The file looks like ${table.format.toUpperCase()} that holds ${holds}. ` +
      `Its columns are ${listed(table.columns)}.`,
    where: file,
    fix:
      'Import results of Inspect, promptfoo, lm-evaluation-harness or HELM, ' +
      'or name the column of replies with --response. If there are only scores, name theirs with --score.',
  });
}

/** Undefined for a file that has scores and no replies. */
export function chooseResponse(table: Table, options: ReadOptions, file: string): string | undefined {
  const { columns = {} } = options;
  if (columns.response === '') return undefined;
  if (columns.response) return givenColumn(table, columns.response, '--response', file);
  const given = Object.values(columns).flat();
  const free = table.columns.filter((column) => !given.includes(column));
  const findReference = (reply: string): string | undefined => {
    const others = free.filter((column) => column !== reply);
    return columns.reference ?? findColumn(others, NAMES.reference);
  };
  const sure = findAll(free, REPLIES);
  const unsure = findAll(free, REPLY_OR_REFERENCE);
  // What is scored needs no reference, so there a lone `answer` is the reply.
  const isScored = options.score !== undefined || Boolean(options.kept?.length);
  const found = sure[0] ?? unsure.slice(0, 1).find((column) => isScored || findReference(column));
  if (found === undefined) return undefined;
  const spoken = [findReference(found), findColumn(free, ['answer'])];
  const rivals = [...sure, ...unsure.filter((column) => !spoken.includes(column))];
  refuseRivals(table, 'response', [...new Set([found, ...rivals])], file);
  return found;
}

/** An `answer` beside a `target` may be the model's own, and would then always be right. */
export function refuseRivalReferences(table: Table, free: string[], chosen: string, file: string): void {
  const isSure = !findColumn([chosen], ANYONES_ANSWER);
  const rivals = findAll(free, REFERENCES).filter((name) => !isSure || !findColumn([name], ANYONES_ANSWER));
  if (rivals.includes(chosen)) refuseRivals(table, 'reference', [...new Set([chosen, ...rivals])], file);
}

export function findOwnColumns({ rows }: Table, open: string[]): OwnColumns {
  const usage = rows.map(({ cells }) => cells.usage).find(isCells) ?? {};
  const columns = [...open, ...Object.keys(usage).map((key) => `usage.${key}`)];
  const found = Object.entries(OWN).map(([role, names]) => [role, findColumn(columns, names)]);
  return Object.fromEntries(found.filter(([, column]) => column !== undefined));
}

/** The columns of the scores that are to be kept, which may lie one level down, as `metrics.f1` does. */
export function findScores(
  { rows, columns }: Table,
  { score = [], kept = [] }: ReadOptions,
  file: string,
): string[] {
  const inner = columns.flatMap((column) =>
    Object.keys(rows.map(({ cells }) => cells[column]).find(isCells) ?? {}).map((key) => `${column}.${key}`),
  );
  const deep = score.filter(
    (path) => path.includes('.') && rows.some((row) => getCell(row, path) !== undefined),
  );
  const names = [...new Set([...columns, ...inner, ...deep])];
  return [...new Set([...listWanted(names, score), ...kept].map((name) => findScore(names, name, file)))];
}

export function findGrades(
  table: Table,
  open: string[],
  { scorer, note }: ReadOptions,
  file: string,
  hasReplies: boolean,
): string[] {
  if (scorer) return [givenColumn(table, scorer, '--scorer', file)];
  const listCells = (column: string): string[] =>
    table.rows
      .flatMap((row) => readList(getCell(row, column)) ?? getCell(row, column))
      .map(cellToText)
      .filter(Boolean);
  const graded = findAll(open, hasReplies ? GRADES : [...GRADES, 'reward', 'rating']).filter((column) => {
    const cells = listCells(column);
    // The letters of right options have a C among them too.
    const isKey = cells.every((cell) => /^[A-J]$/.test(cell)) && cells.some((cell) => !/[CI]/.test(cell));
    if (isKey || cells.some((cell) => readScore(cell) !== undefined)) return !isKey;
    if (cells[0])
      note(`${file}: ${listed([column])} holds no grades that tercet reads: ${listed(cells, 2)}.`);
    return false;
  });
  // A `label` of yes and no, or of numbers, is more likely the right answer than a grade.
  const label = findColumn(open, ['label']);
  const isVerdict =
    label && listCells(label).every((cell) => /^(?:(?:in)?correct|wrong|declined)$/i.test(cell));
  return isVerdict ? [...graded, label] : graded;
}
