import type { Declare } from '../command.js';

export const exportCommand: Declare = () => {};
