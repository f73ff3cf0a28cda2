import type { Report, Table } from './tables.js';

const ROWS_ON_A_PAGE = 50;

const COMMANDS: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // After a row's end, a bracket or a star would be read as part of the command.
  '[': '{[}',
  ']': '{]}',
  '*': '{*}',
  '−': '$-$',
};

function latexText(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[\\~^<>|[\]*−&%$#_{}]/g, (sign) => COMMANDS[sign] ?? `\\${sign}`)
    .replace(/-(?=-)/g, '-{}');
}

function renderTable({ caption, columns, rows }: Table, title: string, notes: string[]): string {
  const line = (cells: string[]): string => `${cells.join(' & ')} \\\\`;
  const cell = (text: string, index: number): string =>
    columns[index]?.holds === 'hashes' ? `\\texttt{${text}}` : latexText(text);
  const alignment = columns.map(({ holds }) => (holds === 'figures' ? 'r' : 'l')).join('');
  return [
    '\\begin{table*}',
    '\\centering\\scriptsize\\setlength{\\tabcolsep}{3pt}',
    `\\caption{${latexText(`${title}. ${caption}`)}}`,
    // A table that is wider than the text reaches into both margins alike.
    `\\makebox[\\linewidth]{\\begin{tabular}{${alignment}}`,
    '\\hline',
    line(columns.map((column) => latexText(column.title))),
    '\\hline',
    ...rows.map((row) => line(row.map(cell))),
    '\\hline',
    '\\end{tabular}}',
    ...notes.map((note) => `\\par\\smallskip ${latexText(note)}`),
    '\\end{table*}',
  ].join('\n');
}

/** A float cannot break across pages. */
function splitIntoPages(table: Table): Table[] {
  return Array.from({ length: Math.ceil(table.rows.length / ROWS_ON_A_PAGE) }, (_, page) => ({
    ...table,
    caption: page === 0 ? table.caption : 'Continued.',
    rows: table.rows.slice(page * ROWS_ON_A_PAGE, (page + 1) * ROWS_ON_A_PAGE),
  }));
}

/** Tables for `\input`, which need no package. The notes stay with the first, which holds the results. */
export function renderLatex({ title, tables, notes }: Report): string {
  return `${tables
    .flatMap(splitIntoPages)
    .map((table, index) => renderTable(table, title, index === 0 ? notes : []))
    .join('\n\n')}\n`;
}
