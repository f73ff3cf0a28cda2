import type { Declare } from '../command.js';

export const regenerateCommand: Declare = () => {};
