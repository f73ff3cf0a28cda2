import { formatNumber } from '../../claims/format.js';
import type { Method } from '../../schema/method.js';
import type { ScorerMethod } from '../../schema/scorer.js';

/** With no more decimals than it needs. One that is not zero never reads as zero. */
export function formatScore(value: number, decimals = 3): string {
  const text = formatNumber(value, decimals).replace(/\.?0+$/, '');
  return text === '0' && value !== 0 ? value.toPrecision(2).replace('-', '−') : text;
}

/** For tercet's own notes, which may hold a number as it was computed. Never for what a model wrote. */
export const roundDecimals = (text: string): string =>
  text.replace(/(?<![\w.])\d+\.\d{10,}(?![\w.]\d)/g, (number) => formatScore(Number(number)));

/** In the order of the study's file. */
export const listScorers = ({ method }: { method?: Method }): [name: string, ScorerMethod][] =>
  Object.entries(method?.scorers ?? {}).sort(([, a], [, b]) => a.place - b.place);
