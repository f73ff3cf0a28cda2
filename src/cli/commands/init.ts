import type { Declare } from '../command.js';

export const initCommand: Declare = () => {};
