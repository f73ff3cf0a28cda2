import type { Declare } from '../command.js';

export const publishCommand: Declare = () => {};
