import type { Declare } from '../command.js';

export const gateCommand: Declare = () => {};
