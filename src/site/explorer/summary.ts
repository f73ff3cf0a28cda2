import { formatNumber } from '../../claims/format.js';
import { counted, plural } from '../words/format.js';
import { formatScore } from '../words/values.js';
import { REVIEWS } from './address.js';
import { type Catalogue, getValue } from './catalogue.js';
import type { Selection } from './select.js';

/** The filter in words, or nothing where there is none. */
export function nameSelection(
  { groups, groupBy }: Catalogue,
  { filter, arms, show, unknown }: Selection,
): string {
  if (unknown) return '';
  const group = groups.find(({ slug }) => slug === filter.group);
  return [
    filter.arm && arms.map(({ name }) => name).join(' against '),
    show?.title,
    group && `${groupBy} “${group.name}”`,
    filter.review && `Review: ${REVIEWS[filter.review]?.toLowerCase()}`,
    filter.q?.trim() && `with “${filter.q.trim()}”`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** One answer can add more or less than one to a count, as its tool calls do. */
function stateTotal(catalogue: Catalogue, { show, matches }: Selection): string {
  if (show?.kind === 'scorer') return ' The worst scores come first.';
  if (show?.kind !== 'measure') return '';
  const values = matches.flatMap(({ entry, counted: places }) =>
    places.map((place) => getValue(catalogue, show, entry, place) ?? 0),
  );
  const total = values.reduce((sum, value) => sum + value, 0);
  return values.every((value) => value === 1) ? '' : ` They add up to ${formatScore(total, 2)}.`;
}

/** Such as "106 answers, in 45 of 46 questions." */
export function stateCount(catalogue: Catalogue, selection: Selection): string {
  const { filter, show, matches, scope, unknown } = selection;
  if (unknown) return `This study has no ${unknown}, so no answers are listed.`;
  if (matches.length === 0) return 'No answers match.';
  if (show?.isWithheld)
    return `${counted(matches.length, 'question')}. The rate is withheld, so their answers are not totalled.`;
  const among = `${formatNumber(scope)} ${plural(scope, 'question')}`;
  const questions = `${formatNumber(matches.length)} of ${among}`;
  if (filter.against) return `The two differ on ${questions}.`;
  if (show?.kind === 'change') return `${questions}.`;
  const answers = matches.reduce((sum, match) => sum + match.counted.length, 0);
  return `${counted(answers, 'answer')}, in ${questions}.${stateTotal(catalogue, selection)}`;
}

/** What a search cannot have found. */
export function stateSearchLimits({ questions, cutAt }: Catalogue): string {
  const searched = questions.filter(({ text }) => text).length;
  return [
    searched < questions.length && `Only the ${counted(searched, 'question')} with a page are searched.`,
    cutAt && `A long text is searched in its first ${formatNumber(cutAt)} characters.`,
  ]
    .filter(Boolean)
    .join(' ');
}
