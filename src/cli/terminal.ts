// Escape sequences and bidirectional overrides in a model's text could repaint the terminal.
const UNSAFE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

export function printable(text: string): string {
  return text.replace(UNSAFE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A result, on standard output. */
export function say(text = ''): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** Progress or a remark, on standard error. */
export function tell(text = ''): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function warn(text: string): void {
  tell(`warning: ${text}`);
}

/** Rows as left-aligned columns. */
export function table(rows: string[][], indent = '  '): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, index) => {
      widths[index] = Math.max(widths[index] ?? 0, cell.length);
    });
  }
  const line = (row: string[]): string =>
    row.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join('  ');
  return rows.map((row) => `${indent}${line(row)}`.trimEnd()).join('\n');
}

export const EXIT = { done: 0, negative: 1, badInput: 2, unfinished: 3 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];
