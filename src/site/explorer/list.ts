import { formatNumber } from '../../claims/format.js';
import { shortened } from '../words/format.js';
import { formatScore } from '../words/values.js';
import { type Catalogue, type Entry, getMark, getSaid, getValue } from './catalogue.js';
import { type Html, html } from './html.js';
import { fold, splitWords } from './search.js';
import type { Match, Selection } from './select.js';

/** With more arms there is room only for their outcomes. */
const MOST_ARMS = 3;
const MOST_NAMES = 6;
const QUOTED = 160;
const REVIEWED = { agrees: 'label agrees', differs: 'label differs', open: 'no label yet' };

export interface Listing {
  catalogue: Catalogue;
  selection: Selection;
  linkQuestion(key: string): string;
}

export const titleEntry = ({ text, number }: Entry): string =>
  shortened(text?.question ?? '', 240) || `Question ${formatNumber(number)}`;

/** From near the first word searched for, where that would be cut off. */
function excerpt(text: string, query: string | undefined): string {
  const words = splitWords(query);
  const pieces = words.length > 0 ? text.split(' ') : [];
  const found = pieces.findIndex((piece) => words.some((word) => fold(piece).includes(word)));
  const isFar = found > 6 && pieces.slice(0, found + 1).join(' ').length >= QUOTED;
  return shortened(isFar ? `…${pieces.slice(found - 6).join(' ')}` : text, QUOTED);
}

/** Each scorer's scores for these answers, and what they add to the measure where that is not one each. */
function listValues({ catalogue, selection }: Listing, entry: Entry, places: number[]): string[] {
  return catalogue.shows.flatMap((show) => {
    if (show.kind !== 'scorer' && (show !== selection.show || show.kind !== 'measure')) return [];
    const values = places.flatMap((place) => getValue(catalogue, show, entry, place) ?? []);
    const isPlain = !show.isScore && values.every((value) => value === 0 || value === 1);
    if (values.length === 0 || isPlain) return [];
    const ends = new Set([Math.min(...values), Math.max(...values)].map((end) => formatScore(end)));
    return `${show.kind === 'scorer' ? show.id : show.title}: ${[...ends].join(' to ')}`;
  });
}

function nameArms(selection: Selection, places: number[]): string {
  const arms = selection.arms.filter((arm) => arm.places.some((place) => places.includes(place)));
  const names = arms.slice(0, MOST_NAMES).map(({ name }) => name);
  return names.join(', ') + (arms.length > names.length ? ` and ${arms.length - names.length} more` : '');
}

function renderSaid({ selection }: Listing, entry: Entry, place: number): Html {
  const { text, calls, isHeldBack } = getSaid(entry, place) ?? {};
  const quote = text && html`<q dir="auto">${excerpt(text, selection.filter.q)}</q>`;
  return html`${isHeldBack && html`<span class="none">Held back by the gate: </span>`}${quote}
    ${calls && html` <code>${excerpt(calls, selection.filter.q)}</code>`}`;
}

/** A line for each different answer, the counted ones first. */
function renderLines(
  listing: Listing,
  { entry, counted }: Match,
  places: number[],
  isBrief: boolean,
): Html[] {
  const { catalogue } = listing;
  const lines = new Map<string, [number, ...number[]]>();
  const isCounted = (place: number): boolean => counted.includes(place);
  for (const place of places.toSorted((a, b) => Number(isCounted(b)) - Number(isCounted(a)))) {
    const { outcome, review } = getMark(catalogue, entry, place);
    const key = [isCounted(place), outcome, review, isBrief || entry.text?.saidIn[place]].join();
    lines.set(key, [...(lines.get(key) ?? []), place] as [number, ...number[]]);
  }
  return [...lines.values()].map((same) => {
    const { outcome, review, title = 'Not asked' } = getMark(catalogue, entry, same[0]);
    const isApart = !isCounted(same[0]);
    const notes = [isApart && 'not counted', review && REVIEWED[review], ...listValues(listing, entry, same)];
    const note = notes.filter(Boolean).join('; ');
    return html`<dd${isApart && html` class="apart"`}>
      <span><span class="outcome f-${outcome ?? 'rule'}">${title} ×${same.length}</span>
      ${note && html`<small>${note}</small>`}</span>
      <span>${isBrief ? nameArms(listing.selection, same) : renderSaid(listing, entry, same[0])}</span>
    </dd>`;
  });
}

/** In a ceiling study a question has a reference, and is still out of some arms' reach. */
function describeReference({ catalogue, selection }: Listing, entry: Entry): string {
  if (!entry.answerable) return 'Unanswerable';
  const lacking = selection.arms.filter(
    ({ places: [place = 0] }) => getMark(catalogue, entry, place).answerable === false,
  );
  const places = lacking.flatMap((arm) => arm.places);
  return [
    entry.text?.reference && `Reference: ${shortened(entry.text.reference, 120)}`,
    lacking.length > 0 && `Unanswerable for ${nameArms(selection, places)}`,
  ]
    .filter(Boolean)
    .join('. ');
}

function renderMatch(listing: Listing, match: Match): Html {
  const { entry } = match;
  const { arms } = listing.selection;
  const isBrief = arms.length > MOST_ARMS;
  const blocks = isBrief ? [{ name: 'All arms', places: arms.flatMap(({ places }) => places) }] : arms;
  const title = entry.hasPage
    ? html`<a href="${listing.linkQuestion(entry.key)}" dir="auto">${titleEntry(entry)}</a>`
    : html`<span dir="auto">${titleEntry(entry)}</span>`;
  const notes = [describeReference(listing, entry), !entry.hasPage && `No page; its key is ${entry.key}`];
  const isApart = ({ places }: { places: number[] }): number =>
    Number(!places.some((place) => match.counted.includes(place)));
  const answers = blocks
    .toSorted((a, b) => isApart(a) - isApart(b))
    .map(
      ({ name, places }) => html`<div><dt>${name}</dt>${renderLines(listing, match, places, isBrief)}</div>`,
    );
  return html`<li>${title}<small>${notes.filter(Boolean).join('. ')}</small><dl>${answers}</dl></li>`;
}

export const renderList = (listing: Listing, matches: Match[]): Html =>
  html`${matches.length > 0 && html`<ol class="questions">${matches.map((one) => renderMatch(listing, one))}</ol>`}`;

export function renderPager(page: number, pages: number, link: (page: number) => string): Html {
  if (pages < 2) return html``;
  const near = [...new Set([1, page - 2, page - 1, page, page + 1, page + 2, pages])]
    .filter((one) => one >= 1 && one <= pages)
    .sort((a, b) => a - b);
  const numbers = near.map(
    (one, at) => html`${one - (near[at - 1] ?? 0) > 1 && html`<span>…</span>`}
      <a href="${link(one)}"${one === page && html` aria-current="page"`}>${one}</a>`,
  );
  return html`<nav class="pages" aria-label="Pages">
    ${page > 1 && html`<a href="${link(page - 1)}" rel="prev">Previous</a>`}
    ${numbers}
    ${page < pages && html`<a href="${link(page + 1)}" rel="next">Next</a>`}
  </nav>`;
}
