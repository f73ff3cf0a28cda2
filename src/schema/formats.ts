import { z } from 'zod';

/**
 * The newest version of each stored format. Every earlier one is still read. Files without a `format` key take
 * another's version: questions the ledger's, and a run's rows, grades and outcomes its manifest's.
 */
export const FORMATS = {
  study: 1,
  ledger: 2,
  /** It is hashed into every series, so a study takes a later one only when its arm begins a new series anyway. */
  settings: 1,
  run: 2,
  release: 2,
  claims: 1,
  /** Which files a site has, and how its pages mark their numbers. release.json names it. */
  layout: 1,
} as const;

/** The schema of a format's version number. A number past its end is what tells that a file is too new. */
export function knownVersion(format: keyof typeof FORMATS): z.ZodNumber {
  return z.int().min(1).max(FORMATS[format]);
}
