const RULE = /^[\s|:-]+$/;
const UNIT = /\b(thousand|million|billion)s?\b|[$€£] ?(m|bn)\b|(%)/i;
const BARE_NUMBER = /^[$€£(-]{0,3}\d[\d,.]{0,20}\)?$/;
const LONGEST_LABEL = 80;

function splitCells(line: string): string[] {
  return line
    .trim()
    .replace(/^\||\|$/g, '')
    .split('|')
    .map((cell) => cell.replaceAll('**', '').trim());
}

function cellLine(label: string, heading: string, corner: string, cell: string): string {
  const unit = BARE_NUMBER.test(cell) ? (UNIT.exec(heading) ?? UNIT.exec(label) ?? UNIT.exec(corner)) : null;
  return `• ${label} ${heading}: ${cell}${unit ? ` ${unit[1] ?? unit[2] ?? unit[3]}` : ''}`;
}

/** Writes each cell of a Markdown table as a list item that names its row and column. */
export function flattenTables(text: string): string {
  const lines = text.split('\n');
  let headings: string[] | undefined;
  return lines
    .map((line, index) => {
      if (!line.includes('|')) {
        headings = undefined;
        return line;
      }
      if (RULE.test(line)) return '';
      const next = lines[index + 1] ?? '';
      if (next.includes('-') && next.includes('|') && RULE.test(next)) {
        headings = splitCells(line).map((cell) => cell.slice(0, LONGEST_LABEL));
        return '';
      }
      if (!headings) return line;
      const known = headings;
      const cells = splitCells(line);
      const labelled = cells.length > 1 && !/^[$€£(-]|^\d+[,.%]/.test(cells[0] ?? '');
      const label = labelled ? (cells[0] ?? '').slice(0, LONGEST_LABEL) : '';
      return cells
        .map((cell, column) => cellLine(label, known[column] ?? '', known[0] ?? '', cell))
        .slice(labelled ? 1 : 0, known.length)
        .join('\n');
    })
    .join('\n');
}
