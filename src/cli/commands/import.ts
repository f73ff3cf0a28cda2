import type { Declare } from '../command.js';

export const importCommand: Declare = () => {};
