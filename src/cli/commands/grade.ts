import type { Declare } from '../command.js';

export const gradeCommand: Declare = () => {};
