import type { Declare } from '../command.js';

/** In the order that `--help` lists them. */
export const COMMANDS: Declare[] = [];
