import type { Command } from 'commander';

/**
 * Declares one command. Its action imports what it needs only when it runs, to keep start-up short,
 * and sets `process.exitCode`.
 */
export type Declare = (program: Command) => void;

export function examples(...lines: string[]): string {
  return `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}
