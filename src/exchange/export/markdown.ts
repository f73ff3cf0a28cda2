import type { Report, Table } from './tables.js';

/** Text that stays text in Markdown: one line, with no markup, link, maths or cell border of its own. */
export function markdownText(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[\\`*[\]|~$#]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\/\/)|(?<=www)\./gi, '\\$&')
    .replace(/[&<>]/g, (sign) => ({ '&': '&amp;', '<': '&lt;' })[sign] ?? '&gt;');
}

function renderTable({ caption, columns, rows }: Table): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const cell = (text: string, index: number): string =>
    columns[index]?.holds === 'hashes' ? `\`${text}\`` : markdownText(text);
  return [
    markdownText(caption),
    '',
    line(columns.map(({ title }) => markdownText(title))),
    line(columns.map(({ holds }) => (holds === 'figures' ? '--:' : '---'))),
    ...rows.map((row) => line(row.map(cell))),
  ].join('\n');
}

export function renderMarkdown({ title, tables, notes }: Report): string {
  const list = notes.map((note) => `- ${markdownText(note)}`).join('\n');
  return `${[`## ${markdownText(title)}`, ...tables.map(renderTable), list].filter(Boolean).join('\n\n')}\n`;
}
