import { formatClaim } from '../../../claims/format.js';
import type { Claim } from '../../../schema/claim.js';

const NUMBER = String.raw`\d(?:[\d,]{0,20}\d)?(?:\.\d{1,20})?`;
const RESULT = new RegExp(
  String.raw`(?<![\w.,-])(?<![Pp]age )-?${NUMBER}` +
    String.raw`(?: ?(?:%|％|percent\b)| points\b| (?:of|out of|/) ${NUMBER}(?![\d,.]*…))`,
  'g',
);

/** All in a text that reads as a result: "12.5%", "3 of 4", "3 / 4" or "1.5 points". A title may be cut in a number. */
export const findResults = (text: string): string[] =>
  text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/[^\S\n]+/g, ' ')
    .match(RESULT) ?? [];

const PARTS = ['full', 'mean', 'slash', 'band', 'interval', 'extremes', 'floor'];

export function listClaimResults(claim: Claim): string[] {
  return PARTS.flatMap((part) => findResults(formatClaim(claim, part) ?? ''));
}
