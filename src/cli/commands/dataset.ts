import type { Declare } from '../command.js';

export const datasetCommand: Declare = () => {};
