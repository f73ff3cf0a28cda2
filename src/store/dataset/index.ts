export { type Columns, cellOf, describeColumns, findColumn, guessColumns } from './columns.js';
export { LIMITS } from './limits.js';
export { type Dataset, questionsOf, readQuestions } from './questions.js';
export { readTable } from './read-table.js';
export type { Cell, Row, Table } from './table.js';
