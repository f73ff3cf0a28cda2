import type { Outcome } from '../../schema/outcome.js';

const OUTCOME_COLOURS: Record<Outcome, [light: string, dark: string]> = {
  correct_verified: ['#17457f', '#3f86e8'],
  correct_unverified: ['#4a90d0', '#bbddff'],
  refused_answerable: ['#8a8a86', '#74787e'],
  wrong: ['#b98200', '#f2c94c'],
  correctly_declined: ['#00695c', '#5fd0b5'],
  invented: ['#8c1d18', '#e5533d'],
  scored: ['#3d6b99', '#7fa9d4'],
  unusable_answerable: ['#b0508a', '#e59ac6'],
  unusable_unanswerable: ['#b0508a', '#e59ac6'],
  right_without_tool: ['#8a5fb0', '#c9a5ec'],
};

/** Every colour of the site, light and dark. The style sheet is made from this, so charts and pages agree. */
export const PALETTE = {
  paper: ['#fcfbf8', '#15171a'],
  ink: ['#1c1e21', '#e8e6e1'],
  muted: ['#565b63', '#a8adb5'],
  rule: ['#dedbd3', '#33373d'],
  wash: ['#f3f1ea', '#1e2125'],
  floor: ['#d4d0c5', '#454a52'],
  ...OUTCOME_COLOURS,
  series0: ['#23507f', '#7fb2f0'],
  series1: ['#b4531a', '#f0a060'],
  series2: ['#2a7a55', '#72d0a0'],
  series3: ['#80489c', '#cfa0e8'],
  series4: ['#7a6a00', '#dccb60'],
  series5: ['#a83a62', '#f090b4'],
} satisfies Record<string, [light: string, dark: string]>;

export type Tone = keyof typeof PALETTE;

/** A chart is drawn in the light colours, and classes recolour it on a page. */
export const hex = (tone: Tone): string => PALETTE[tone][0];
export const findTone = (colour: string): string | undefined =>
  Object.entries(PALETTE).find(([, [light]]) => light === colour)?.[0];
