import { listAliases } from '../../1/rules/reference.js';
import type { RuleOptions, Trace, Traceable } from '../../edition.js';
import { readChoice } from './choice/options.js';
import { grade, narrow } from './grade.js';
import { toPlainDigits, toPlainNumbers } from './number/digits.js';
import { prose } from './prose.js';
import { readAlias, unwrapAlias } from './reference.js';

const LONE_FRACTION = /^\\[dt]?frac\{\d+\}\{\d+\}$/;
const LONGEST_FORMULA = 200;

/** The prose rules skip signs, so a formula is looked for as it is written, whatever its spacing. */
function traceFormula(
  spellings: string[],
  quotes: readonly string[],
  record: readonly string[],
): Trace | null {
  const sources = spellings
    .filter((spelling) => spelling !== '' && spelling.length <= LONGEST_FORMULA)
    .map((spelling) =>
      Array.from(spelling.replace(/\s/g, ''), (char) => char.replace(/[\\^$.*+?()[\]{}|]/, '\\$&')).join(
        ' ?',
      ),
    );
  if (sources.length === 0) return null;
  const formula = new RegExp(`(?<![\\w^√\\\\/]|[-+*] ?)(?:${sources.join('|')})(?![\\w^√/]|\\.\\d| ?[-+*])`);
  const quoted = quotes.map((quote) => {
    const passage = record.findIndex((text) => text.includes(quote));
    const start = record[passage]?.indexOf(quote) ?? -1;
    return { passage, start, end: start + quote.length };
  });
  for (const [passage, text] of record.entries()) {
    const match = formula.exec(text);
    if (!match) continue;
    const isQuoted = quoted.every(({ start }) => start >= 0) && quotes.some((quote) => formula.test(quote));
    if (isQuoted) return { by: 'quote', spans: quoted };
    return { by: 'record', spans: [{ passage, start: match.index, end: match.index + match[0].length }] };
  }
  return null;
}

/** Traces the answer that was graded, which may be only a part of the response. */
export function traceToRecord(
  row: Traceable,
  record: readonly string[],
  options: RuleOptions = {},
): Trace | null {
  const written = listAliases(row.reference);
  const choice = readChoice(row, written.map(unwrapAlias), options.answer);
  // A letter is in almost any record, and shows nothing. Its option's text does.
  const picked = choice?.right.flatMap((index) => choice.options[index] ?? []) ?? [];
  const question = choice?.stem ?? row.question ?? '';
  const aliases = (picked.length > 0 ? picked : written).map((alias) =>
    readAlias(alias, question, options.answer),
  );
  const reference = aliases.map(({ text }) => text);
  const answer = toPlainNumbers(narrow(row.answer, options));
  const findBasis = (): string => picked[0] ?? grade({ ...row, response: row.answer }, options).basis;
  if (aliases.length > 0 && aliases.every(({ type, text }) => type === 'math' && !LONE_FRACTION.test(text)))
    return traceFormula(
      [...reference, findBasis()],
      row.quotes?.filter((quote) => quote.trim()).slice(0, 50) ?? [],
      record,
    );

  const passages = record.map((passage) => toPlainDigits(passage, true));
  const quotes = row.quotes?.map((quote) => toPlainDigits(quote, true));
  const claimed = {
    ...row,
    question,
    reference: row.reference && reference,
    quotes,
    answer: picked[0] ?? answer,
  };
  const trace = prose.traceToRecord(claimed, passages, options);
  const figure = aliases.find(({ type }) => type === 'number')?.text;
  if (trace || figure === undefined || !/[=\\]/.test(row.answer)) return trace;
  // The prose rules may have chosen an earlier step. The working is still the answer's calculation.
  if (grade({ ...row, response: row.answer }, { ...options, tolerance: undefined }).verdict !== 'correct')
    return null;
  const working = toPlainNumbers(narrow(row.answer, {})).replace(/<<[^<>]{0,80}>>/g, '');
  return prose.traceToRecord(
    { ...claimed, answer: figure, calculation: `${row.calculation ?? ''}\n;${working}` },
    passages,
    options,
  );
}
