import type { Declare } from '../command.js';

export const checkCommand: Declare = () => {};
