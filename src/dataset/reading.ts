import type { ReadSettings } from '../schema/dataset.js';

/** A study's reading settings, and its edition. With none named, a file is read as the newest edition reads it. */
export type Reading = ReadSettings & {
  edition?: number;
  needsNoReference?: boolean;
  /** Columns that the study reads as labels. */
  groupBy?: string;
  clusterBy?: string;
  /** The questions come with their answers, as in an import, so no arm will be sent them. */
  isAnswered?: boolean;
};

/**
 * A study keeps the questions that it began with. So whatever changes a file's questions, or refuses a file that
 * edition 1 read, asks this first. A warning need not.
 */
export const isFirstEdition = ({ edition }: Pick<Reading, 'edition'>): boolean => edition === 1;

export const MOVE_EDITION =
  'To move, set `grader: { edition: 2 }`, raise `version`, and run `tercet regrade STUDY --reason TEXT`.';

/** What a reader says of a file: `notes` on what the file settles, and `warnings` on what its author should check. */
export interface Remarks {
  notes: string[];
  warnings: string[];
}
