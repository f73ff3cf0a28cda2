import { formatNumber } from '../../claims/format.js';
import { PAGE_SIZE, readAddress, writeQuery } from '../explorer/address.js';
import type { Catalogue } from '../explorer/catalogue.js';
import { html } from '../explorer/html.js';
import { select } from '../explorer/select.js';
import { nameSelection } from '../explorer/summary.js';

function putFirst(arms: (string | undefined)[]): void {
  for (const arm of arms.toReversed()) {
    const section = arm && document.getElementById(`arm-${arm}`);
    if (section) section.parentElement?.prepend(section);
  }
}

/** A question that was opened from a list shows that list's arm first, and steps through that list. */
export async function followList(host: HTMLElement, load: () => Promise<Catalogue>): Promise<void> {
  const { filter } = readAddress('', location.search);
  const query = writeQuery(filter);
  if (!query) return;
  const { question: key, folder = '' } = host.dataset;
  const steps = [...document.querySelectorAll('.steps')];
  const show = (links: ReturnType<typeof html>): void => {
    for (const nav of steps) nav.innerHTML = links.markup;
  };
  putFirst([filter.arm, filter.against]);
  // A link leads to the arm for readers without scripts. Now it is right under the question.
  if (location.hash.startsWith('#arm-')) {
    history.replaceState(null, '', location.pathname + location.search);
    addEventListener('load', () => scrollTo(0, 0));
  }
  // The page's own steps would leave the list.
  show(html`<a href="${folder + query}">Back to the list</a>`);

  const catalogue = await load().catch(() => undefined);
  if (!catalogue) return;
  const selection = select(catalogue, filter);
  const { matches, arms } = selection;
  const at = matches.findIndex(({ entry }) => entry.key === key);
  const counted = matches[at]?.counted;
  if (!counted) return;
  putFirst(arms.filter(({ places }) => places.some((place) => counted.includes(place))).map(({ id }) => id));
  const previous = matches.slice(0, at).findLast(({ entry }) => entry.hasPage)?.entry.key;
  const next = matches.slice(at + 1).find(({ entry }) => entry.hasPage)?.entry.key;
  const list = folder + writeQuery(filter, Math.floor(at / PAGE_SIZE) + 1);
  const place = `${formatNumber(at + 1)} of ${formatNumber(matches.length)}`;
  show(html`<a href="${list}">Back to the list</a>
    ${previous && html`<a href="${folder}${previous}/${query}" rel="prev">Previous question</a>`}
    ${next && html`<a href="${folder}${next}/${query}" rel="next">Next question</a>`}
    <span class="none">${place} in ${nameSelection(catalogue, selection)}</span>
    ${arms.some((arm) => arm.isEarlier) && html`<span>This page has the current answers, and no earlier series’.</span>`}`);
}
