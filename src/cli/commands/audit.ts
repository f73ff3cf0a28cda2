import type { Declare } from '../command.js';

export const auditCommand: Declare = () => {};
