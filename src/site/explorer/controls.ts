import { type Filter, REVIEWS } from './address.js';
import type { Catalogue } from './catalogue.js';
import { type Html, html } from './html.js';

type Option = [value: string, title: string];

function renderSelect(name: keyof Filter, label: string, options: Option[], more: Option[] = []): Html {
  const render = (some: Option[]): Html[] =>
    some.map(([value, title]) => html`<option value="${value}">${title}</option>`);
  return html`<div data-control="${name}">
    <label for="filter-${name}">${label}</label>
    <select id="filter-${name}" name="${name}">
      ${render(options)}${more.length > 0 && html`<optgroup label="Other measures">${render(more)}</optgroup>`}
    </select>
  </div>`;
}

/** A control for each filter that this study has a use for. */
export function renderControls({ arms, shows, groups, groupBy, marks, questions }: Catalogue): Html {
  const names = arms.map(({ id, name }): Option => [id, name]);
  const listShows = (isOther: boolean): Option[] =>
    shows.filter(({ kind }) => isOther === (kind === 'measure')).map(({ id, title }) => [id, title]);
  const hasOutcomes = shows.some(({ kind }) => kind === 'outcome');
  const inGroups = groups.map(({ slug, name }): Option => [slug, name]);
  const search = html`<div data-control="q">
    <label for="filter-q">Search</label>
    <input id="filter-q" name="q" type="search" placeholder="Any words">
  </div>`;
  return html`<div class="controls" role="search" aria-label="Filters">
    ${arms.length > 1 && renderSelect('arm', 'Arm', [['', arms.some((arm) => arm.isEarlier) ? 'All, as they are now' : 'All arms'], ...names])}
    ${renderSelect('show', hasOutcomes ? 'Outcome' : 'Score', [['', 'Any'], ...listShows(false)], listShows(true))}
    ${groups.length > 0 && renderSelect('group', `Group, by ${groupBy}`, [['', 'All groups'], ...inGroups])}
    ${marks.some(({ review }) => review) && renderSelect('review', 'Review of the grader', [['', 'Any'], ...Object.entries(REVIEWS)])}
    ${arms.length > 1 && renderSelect('against', 'Where it differs from', [['', 'No other arm'], ...names])}
    ${questions.some(({ text }) => text) && search}
  </div>`;
}
