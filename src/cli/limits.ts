import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULT_LIMITS } from '../audit/node/limits.js';

export interface LimitFlags {
  maxMb: number;
  maxSeconds: number;
}

function positive(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a number above 0.');
}

/** For a command that reads a stranger's site. */
export const addLimits = (command: Command): Command =>
  command
    .option('--max-mb <size>', 'give up after reading this much', positive, DEFAULT_LIMITS.maxMegabytes)
    .option('--max-seconds <time>', 'give up after this long', positive, DEFAULT_LIMITS.maxSeconds);
