import { InvalidArgumentError } from 'commander';

export function wholeNumber(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number, 1 or more.');
}

export function amount(text: string): number {
  if (/^\$?(\d+\.?\d*|\.\d+)(e-?\d+)?$/.test(text)) return Number(text.replace('$', ''));
  throw new InvalidArgumentError("Give an amount in the currency of the study's prices, such as 2.50.");
}

/** An option that may be given several times, or once with commas. */
export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, ...text.split(',')];
