import type { Declare } from '../command.js';

export const regradeCommand: Declare = () => {};
