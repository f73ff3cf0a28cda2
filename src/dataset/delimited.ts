import { gridTable, HEAD_LINES, hasText, type Line, namedHeader } from './grid.js';
import type { TableOptions } from './read-table.js';
import { splitLines } from './split.js';
import type { Table } from './table.js';

const DELIMITERS = [',', '\t', ';', '|'];

/** The delimiter that gives a header with the usual names, or else the most even rows. */
function sniff(text: string, options: TableOptions): string {
  // Quoted values may hold any delimiter, so only their words count.
  const head = text
    .slice(0, 32_768)
    .replace(/(?<=^|[,;|\s])"[^"]*(?:""[^"]*)*(?:"|$)/g, (value) =>
      value.slice(0, 80).replace(/[,;|\s]/g, ' '),
    )
    .split(/[\r\n]+/, 4 * HEAD_LINES);
  const scored = DELIMITERS.map((delimiter) => {
    const lines: Line[] = head
      .map((line) => ({ number: 0, values: line.split(delimiter, 200) }))
      .filter(hasText);
    const counts = new Map<number, number>();
    for (const { values } of lines) counts.set(values.length, (counts.get(values.length) ?? 0) + 1);
    counts.delete(1);
    return { delimiter, roles: namedHeader(lines, options).roles, even: Math.max(0, ...counts.values()) };
  });
  const named = (roles: number): number => (roles > 1 ? roles : 0);
  scored.sort((a, b) => named(b.roles) - named(a.roles) || b.even - a.even);
  return scored[0]?.delimiter ?? ',';
}

export function readDelimited(whole: string, options: TableOptions, file: string): Table {
  // Excel's hint. Its line end stays, so that lines keep their numbers.
  const hint = /^\s*"?sep=([^\r\n"])"?[,;\t ]*(?=[\r\n])/i.exec(whole);
  const text = hint ? hint[0].replace(/[^\r\n]/g, '') + whole.slice(hint[0].length) : whole;
  const given = options.delimiter?.replace(/^(?:tab|\\t)$/, '\t');
  const delimiter = given ?? hint?.[1] ?? sniff(text, options);
  const lines = splitLines(text, delimiter, file);
  return { ...gridTable(lines, delimiter === '\t' ? 'tsv' : 'csv', options, file), delimiter };
}
