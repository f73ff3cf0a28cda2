import type { Declare } from '../command.js';

export const runCommand: Declare = () => {};
