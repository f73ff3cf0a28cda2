export type CsvCell = string | number | boolean | null | undefined;

function cellText(cell: CsvCell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  // A spreadsheet would run text that starts like a formula.
  const text = /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One record by RFC 4180, with its line end. Numbers stay numbers. */
export const csvLine = (cells: CsvCell[]): string => `${cells.map(cellText).join(',')}\r\n`;
