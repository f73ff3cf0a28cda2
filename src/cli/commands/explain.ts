import type { Declare } from '../command.js';

export const explainCommand: Declare = () => {};
