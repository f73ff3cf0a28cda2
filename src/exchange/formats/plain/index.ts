import { cellToText } from '../../../dataset/cell-text.js';
import { findColumn, getCell, type Row, readTable, type Table } from '../../../dataset/index.js';
import { NAMES } from '../../../dataset/names.js';
import { listed, quoted } from '../../../dataset/wording.js';
import { canonical } from '../../../digest/canonical.js';
import { hashValue, short } from '../../../digest/sha256.js';
import { TercetError } from '../../../schema/error.js';
import type { FoundRow, FoundRun, ReadOptions, SourceFile } from '../found.js';
import { listScores } from '../scores.js';
import { findSecrets, isSecretName, publicName } from '../scrub.js';
import {
  chooseResponse,
  findGrades,
  findOwnColumns,
  findScores,
  mayHoldReplies,
  refuseNoReplies,
} from './columns.js';
import { evidenceReader } from './evidence.js';
import { letterReplies } from './numbered-replies.js';
import { refuseOtherTool } from './other-tools.js';
import { nameOptions, readPlainQuestions } from './questions.js';
import { readReply, splitSamples } from './replies.js';
import { type Part, type Split, splitTable } from './split.js';

/** A harness may write each reply once for each of its answer filters. */
function keepFirstFilter(table: Table, response: string, { note }: ReadOptions, file: string): Table {
  const column = findColumn(table.columns, ['filter']);
  if (column === undefined) return table;
  const readFilter = (row: Row): string => cellToText(getCell(row, column));
  const filters = [...new Set(table.rows.map(readFilter))];
  const id = findColumn(table.columns, [...NAMES.id, ...NAMES.question]) ?? response;
  const replies = new Set(
    table.rows.map((row) => JSON.stringify([getCell(row, id), getCell(row, response)])),
  );
  if (filters.length < 2 || replies.size * filters.length !== table.rows.length) return table;
  note(`${file} has each reply once for each filter. The rows of ${filters[0]} are used.`);
  return { ...table, rows: table.rows.filter((row) => readFilter(row) === filters[0]) };
}

function describeRoles({ columns }: Table, roles: Record<string, string | string[] | undefined>): string {
  const taken = Object.entries(roles).filter(([, names]) => names?.length);
  const used = taken.flatMap(([, names]) => names ?? []);
  const unused = columns.filter((column) => !used.some((name) => `${name}.`.startsWith(`${column}.`)));
  const parts = taken.map(([role, names]) => `${role} from ${listed([names ?? []].flat())}`);
  return `Columns: ${parts.join(', ')}.${unused.length > 0 ? ` Not used: ${listed(unused)}.` : ''}`;
}

function refuseEmpty(whole: Table, file: string): void {
  if (whole.rows.length === 0) {
    const what = 'The file is empty, or has one line and no rows under it.';
    throw new TercetError({
      code: 'unknown-format',
      what,
      where: file,
      fix: 'Give a file with a row for each answer.',
    });
  }
}

function readRuns(
  whole: Table,
  split: Split['columns'],
  { path: file, sha256 }: SourceFile,
  options: ReadOptions,
): FoundRun[] {
  if (!options.columns?.response) refuseOtherTool(whole, file);
  const response = chooseResponse(whole, options, file);
  const table = response === undefined ? whole : keepFirstFilter(whole, response, options, file);
  const scores = findScores(table, options, file);
  const named = [response, ...scores, ...Object.values(options.columns ?? {}).flat()];
  const open = table.columns.filter((column) => !named.includes(column));
  const own = findOwnColumns(table, open);
  const isGraded =
    scores.length === 0 || options.scorer !== undefined || (response !== undefined && !options.score);
  const verdicts = isGraded ? findGrades(table, open, options, file, response !== undefined) : [];
  const grades = [...new Set([...verdicts, ...scores])];
  if (response === undefined && grades.length === 0) throw refuseNoReplies(table, file);
  const taken = [response, ...Object.values(own), ...grades];
  const free = table.columns.filter((column) => !taken.includes(column) && !isSecretName(column));
  const { columns, asked } = readPlainQuestions(table, free, options, file);
  const grouped = options.groupBy;
  const spoken = [grouped, ...Object.values({ ...columns, reference: options.columns?.reference }).flat()];
  if (response === undefined) {
    if (
      mayHoldReplies(
        table,
        free.filter((column) => !spoken.includes(column)),
        options,
      )
    )
      throw refuseNoReplies(table, file);
    options.note(
      `${file} is read as scores with no replies. If it has them, name their column with --response.`,
    );
  }
  options.note(
    describeRoles(table, {
      ...split,
      ...columns,
      response,
      grades: verdicts,
      scores,
      ...own,
      groups: grouped,
    }),
  );

  const totals = [own.ms, own.seconds, own.output_tokens, own.response_id].flatMap((column) => column ?? []);
  const others = [own.finish_reason, own.error, own.input_tokens, own.cached, own.timestamp];
  const lists = {
    // With no replies, a list of scores is a run for each place.
    response: response ?? grades[0] ?? '',
    reference: columns.reference,
    grades,
    totals,
    others: others.flatMap((one) => one ?? []),
  };
  const tables = splitSamples(table, lists, options, file) ?? [table];
  const runs = tables.map((one, index): FoundRun => {
    const answered = [...asked].map(([place, question]) => ({ row: one.rows[place] as Row, question }));
    const readEvidence = evidenceReader({ ...one, rows: answered.map(({ row }) => row) }, own, options, file);
    const graded = grades.filter(
      (column) =>
        scores.includes(column) || !response || one.rows.some((row) => getCell(row, column) != null),
    );
    const rows = answered.map(
      ({ row, question }): FoundRow => ({
        id: '',
        where: row.where,
        ...question,
        ...readEvidence(row),
        messages: question.history && [
          ...question.history,
          { role: 'user', content: question.question ?? '' },
        ],
        labels: row.cells,
        answer: response === undefined ? '' : readReply(getCell(row, response)),
        scores: Object.fromEntries(graded.map((column) => [column, getCell(row, column)])),
      }),
    );
    if (
      response !== undefined &&
      answered.some(
        ({ row }, at) => typeof getCell(row, response) === 'object' && /^[[{]/.test(rows[at]?.answer ?? ''),
      )
    )
      options.note(
        `${file}: ${quoted(response)} is kept as JSON. To take one part, give --response ${response}.KEY.`,
      );
    return {
      file,
      sha256,
      tool: `${table.format.toUpperCase()} file`,
      part: tables.length > 1 ? `reply ${index + 1}` : undefined,
      sampled: tables.length > 1,
      unranked: !findColumn(grades.slice(0, 1), ['correct']),
      unreplied: response === undefined,
      system: {},
      label: rows[0]?.model,
      access: rows.some(({ context, retrieved }) => context || retrieved) ? 'context' : 'closed-book',
      rows,
      cannotShow: { 'tool-policy': 'the file does not record what tools were used' },
      secrets: findSecrets(table.rows[0]?.cells),
    };
  });
  const everyRow = runs.flatMap(({ rows }) => rows);
  letterReplies(everyRow, options, file);
  return runs;
}

/** The digest lets a table that has grown be imported again, with only its new runs counted. */
function namePart({ arm, run }: Part, { part, rows }: FoundRun): string {
  const content = rows.map((row) => canonical([row.id, row.answer, listScores(row)])).sort();
  const names = [arm !== undefined && publicName(arm), run !== undefined && `run ${publicName(run)}`, part];
  return names.filter(Boolean).join(', ') + (arm === undefined ? '' : ` (rows ${short(hashValue(content))})`);
}

function readParts(table: Table, file: SourceFile, options: ReadOptions): FoundRun[] {
  refuseEmpty(table, file.path);
  const { parts, columns } = splitTable(table, options, file.path);
  if ((columns.arms ?? columns.runs) === undefined) return readRuns(table, columns, file, options);
  // Each part would make the same remark, about other lines.
  const noted = new Set<string>();
  const note = (text: string): void => {
    if (noted.size < noted.add(text.replace(/\d+/g, '')).size) options.note(text);
  };
  return parts.flatMap((one) =>
    readRuns(one.table, columns, file, { ...options, note }).map((run) => ({
      ...run,
      part: namePart(one, run),
      named: { arm: one.arm, run: one.run },
      sampled: run.sampled || one.run !== undefined,
    })),
  );
}

/** A file of answers or scores from any harness: one run, or as many as its columns and its lists of replies tell. */
export async function readPlain(file: SourceFile, options: ReadOptions): Promise<FoundRun[]> {
  try {
    return readParts(await readTable(file.path, { edition: options.edition }), file, options);
  } catch (error) {
    if (!(error instanceof TercetError)) throw error;
    throw new TercetError({ ...error, what: nameOptions(error.message), fix: nameOptions(error.fix) });
  }
}
