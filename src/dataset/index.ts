export { type Columns, describeColumns, findColumn, getCell, guessColumns } from './columns.js';
export { LIMITS } from './limits.js';
export { buildQuestions, type Dataset, readQuestions } from './questions.js';
export { readTable } from './read-table.js';
export { MOVE_EDITION, type Reading } from './reading.js';
export type { Cell, Row, Table } from './table.js';
export { warnOfUnsent } from './unsent.js';
