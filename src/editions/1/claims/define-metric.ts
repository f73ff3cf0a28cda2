import type { TableRow } from '../../../sealed/outcome-table.js';
import type { Metric } from '../../edition.js';

type Definition = Omit<Metric, 'unit' | 'gate' | 'role'> & Partial<Metric>;

/** A main rate that publishes when every arm passes, unless the definition says otherwise. */
export const defineMetric = (definition: Definition): Metric => ({
  unit: 'rate',
  gate: 'study',
  role: 'main',
  ...definition,
});

export const has =
  (fact: string) =>
  (row: TableRow): boolean =>
    row.fact(fact) === 1;

export const amount =
  (fact: string) =>
  (row: TableRow): number =>
    row.fact(fact) ?? 0;

export const isCorrect = ({ outcome }: TableRow): boolean =>
  outcome === 'correct_verified' || outcome === 'correct_unverified';
export const isAttempt = ({ outcome }: TableRow): boolean =>
  outcome !== 'refused_answerable' && outcome !== 'correctly_declined';

export const isRight = (row: TableRow): boolean => isCorrect(row) || row.outcome === 'right_without_tool';
