import type { Outcome } from '../../schema/outcome.js';

/*
 * What the explorer lists: every answer that a study's claims rest on. The build and the browser choose from it
 * with the same code. It is published as questions/search.json.
 */

export const CHANGED = 'changed';
export const TEXT_DIFFERS = 'text_differs';

/** Something that picks answers out: an outcome, a change between runs, or any other measure. */
export interface Show {
  id: string;
  title: string;
  /** A `scorer` picks every answer that it scored. The others pick those that add to their count. */
  kind: 'outcome' | 'change' | 'measure' | 'scorer';
  /** Its place in `Mark.values` or, where its values are too many to share, in `Entry.scores`. */
  column: number;
  isScore?: true;
  isLowerBetter?: true;
  /** Its rate is not published, so neither is a total from which that would follow. */
  isWithheld?: true;
}

/** Null where the answer is no part of the measure. */
export type Value = number | null;

/** What many answers have in common. */
export interface Mark {
  outcome: Outcome | null;
  /** Of the outcome. They are here so that the script needs no schema, nor the library behind one. */
  title?: string;
  answerable?: boolean;
  /** Where a review drew it: how its label stands to the grader's verdict. */
  review?: 'agrees' | 'differs' | 'open';
  values: Value[];
}

export interface Said {
  text: string;
  calls?: string;
  isHeldBack?: true;
}

/** One question. Its lists have a place for each run of each arm. */
export interface Entry {
  key: string;
  number: number;
  group?: string;
  /** Whether it has a reference, for an arm that has what it needs. */
  answerable: boolean;
  hasPage?: true;
  marks: number[];
  scores?: Value[][];
  /** Absent where the study is private, or too large. `rest` is searched and not shown. */
  text?: { question: string; reference: string; rest: string; said: Said[]; saidIn: number[] };
}

export interface CatalogueArm {
  id: string;
  name: string;
  /** An earlier series of an arm, which is listed only when it is asked for. */
  isEarlier?: true;
  /** Its runs' places in an entry's lists. */
  places: number[];
}

export interface Catalogue {
  arms: CatalogueArm[];
  groups: { slug: string; name: string }[];
  /** The column that the groups are the values of. */
  groupBy?: string;
  shows: Show[];
  marks: Mark[];
  /** How many characters of a text are kept, where one was longer. */
  cutAt?: number;
  /** Those that have a page come first. */
  questions: Entry[];
}

export const listCurrentArms = ({ arms }: Catalogue): CatalogueArm[] => arms.filter((arm) => !arm.isEarlier);

export const getMark = ({ marks }: Catalogue, entry: Entry, place: number): Mark =>
  marks[entry.marks[place] ?? -1] ?? { outcome: null, values: [] };

export function getValue(catalogue: Catalogue, show: Show, entry: Entry, place: number): Value {
  if (show.isScore) return entry.scores?.[show.column]?.[place] ?? null;
  return getMark(catalogue, entry, place).values[show.column] ?? null;
}

export const getSaid = ({ text }: Entry, place: number): Said | undefined =>
  text?.said[text.saidIn[place] ?? -1];
