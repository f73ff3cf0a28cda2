import type { Declare } from '../command.js';

export const previewCommand: Declare = () => {};
