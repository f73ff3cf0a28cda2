import { type Filter, REVIEWS } from './address.js';
import {
  type Catalogue,
  type CatalogueArm,
  type Entry,
  getMark,
  getSaid,
  getValue,
  listCurrentArms,
  type Mark,
  type Show,
} from './catalogue.js';
import { holdsWords, splitWords } from './search.js';

export interface Match {
  entry: Entry;
  /** The places of the answers that pass every filter. */
  counted: number[];
}

export interface Selection {
  filter: Filter;
  arms: CatalogueArm[];
  show?: Show;
  matches: Match[];
  /** How many questions of the group the measure is about. */
  scope: number;
  /** A part of the filter that names nothing in this study. */
  unknown?: string;
}

function findUnknown({ arms, shows, groups }: Catalogue, filter: Filter): string | undefined {
  const ids = arms.map(({ id }) => id);
  const choices: [what: string, given: string | undefined, known: string[]][] = [
    ['arm', filter.arm, ids],
    ['arm to compare with', filter.against, filter.arm ? ids : []],
    ['outcome or measure', filter.show, shows.map(({ id }) => id)],
    ['group', filter.group, groups.map(({ slug }) => slug)],
    ['state of review', filter.review, Object.keys(REVIEWS)],
  ];
  const [what, given] = choices.find(([, one, known]) => one && !known.includes(one)) ?? [];
  return what && `${what} “${given}”`;
}

const inGroups = new WeakMap<Catalogue, Map<string | undefined, Entry[]>>();

/** A build asks once for each claim, and a study may have a thousand groups. */
function listEntries(catalogue: Catalogue, group: string | undefined): Entry[] {
  if (!group) return catalogue.questions;
  const known = inGroups.get(catalogue) ?? new Map<string | undefined, Entry[]>();
  inGroups.set(catalogue, known);
  const entries = known.get(group) ?? catalogue.questions.filter((entry) => entry.group === group);
  known.set(group, entries);
  return entries;
}

const isReviewed = (wanted: string | undefined, { review }: Mark): boolean =>
  !wanted || (wanted === 'drawn' ? review !== undefined : review === wanted);

function average(catalogue: Catalogue, show: Show, entry: Entry, places: number[]): number {
  const sum = places.reduce((total, place) => total + (getValue(catalogue, show, entry, place) ?? 0), 0);
  return sum / places.length;
}

/** On a measure's mean over the runs or, with no measure, on the share of any outcome. */
function differ(catalogue: Catalogue, show: Show | undefined, entry: Entry, arms: CatalogueArm[]): boolean {
  const shows = show ? [show] : catalogue.shows.filter(({ kind }) => kind === 'outcome' || kind === 'scorer');
  return shows.some((one) => {
    const [a = 0, b = 0] = arms.map(({ places }) => average(catalogue, one, entry, places));
    return Math.abs(a - b) > 1e-9;
  });
}

function sortWorstFirst(catalogue: Catalogue, show: Show, matches: Match[]): Match[] {
  const sign = show.isLowerBetter ? -1 : 1;
  return matches
    .map((match) => ({ match, mean: sign * average(catalogue, show, match.entry, match.counted) }))
    .sort((a, b) => a.mean - b.mean)
    .map(({ match }) => match);
}

/** The questions with an answer that passes every part of the filter. */
export function select(catalogue: Catalogue, filter: Filter): Selection {
  const unknown = findUnknown(catalogue, filter);
  if (unknown) return { filter, arms: [], matches: [], scope: 0, unknown };
  const arms = filter.arm
    ? [filter.arm, filter.against].flatMap((id) => catalogue.arms.filter((arm) => arm.id === id))
    : listCurrentArms(catalogue);
  const show = catalogue.shows.find(({ id }) => id === filter.show);
  const places = arms.flatMap((arm) => arm.places);
  const words = splitWords(filter.q);
  const takesZero = show?.kind === 'scorer' || Boolean(filter.against);

  const matches: Match[] = [];
  let scope = 0;
  for (const entry of listEntries(catalogue, filter.group)) {
    // An earlier series has no outcome for a question that came later.
    const value = (place: number) =>
      show ? getValue(catalogue, show, entry, place) : getMark(catalogue, entry, place).outcome && 1;
    const measured = places.filter((place) => value(place) !== null);
    const wasAsked = ({ places: [first = 0] }: CatalogueArm) => getMark(catalogue, entry, first).outcome;
    if (measured.length === 0 || (filter.against && !arms.every(wasAsked))) continue;
    scope++;
    if (filter.against && !differ(catalogue, show, entry, arms)) continue;
    const counted = measured.filter(
      (place) =>
        (takesZero || value(place) !== 0) &&
        isReviewed(filter.review, getMark(catalogue, entry, place)) &&
        holdsWords(words, entry, getSaid(entry, place)),
    );
    if (counted.length > 0) matches.push({ entry, counted });
  }
  const isSorted = show?.kind === 'scorer' && !filter.against;
  return {
    filter,
    arms,
    show,
    scope,
    matches: isSorted ? sortWorstFirst(catalogue, show, matches) : matches,
  };
}
