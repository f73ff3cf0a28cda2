import { type Filter, PAGE_SIZE, type Place, readAddress, writeQuery } from '../explorer/address.js';
import type { Catalogue } from '../explorer/catalogue.js';
import { renderControls } from '../explorer/controls.js';
import { html } from '../explorer/html.js';
import { renderList, renderPager } from '../explorer/list.js';
import { select } from '../explorer/select.js';
import { nameSelection, stateCount, stateSearchLimits } from '../explorer/summary.js';
import { fetchParts } from './load.js';
import { followList } from './question.js';

type Control = HTMLInputElement | HTMLSelectElement;

const TYPING_MS = 150;

function find(host: HTMLElement, selector: string): HTMLElement {
  const found = host.querySelector<HTMLElement>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

const loadCatalogue = ({ dataset }: HTMLElement): Promise<Catalogue> =>
  fetchParts<Catalogue>((dataset.catalogue ?? '').split(' '), 'questions');

/** The address is the only state: every change goes there first, and the list is drawn from it. */
class Explorer {
  private readonly folder: string;
  private readonly controls: Control[];
  private readonly aroundTitle: string[];
  /** While a reader types, the address changes in place, so that Back undoes the whole search. */
  private isTyping = false;

  constructor(
    private readonly host: HTMLElement,
    private readonly catalogue: Catalogue,
  ) {
    this.folder = host.dataset.explorer ?? '';
    const heading = find(host, 'h1').textContent ?? '';
    const [before = '', after = ''] = document.title.split(heading);
    this.aroundTitle = [before, after.replace(/^, page \d+/, '')];
    find(host, '.filters').outerHTML = renderControls(catalogue).markup;
    this.controls = [...host.querySelectorAll<Control>('.controls [name]')];
  }

  listen(): void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    find(this.host, '.controls').addEventListener('input', ({ target }) => {
      const { name, value } = target as Control;
      clearTimeout(timer);
      if (name === 'q') timer = setTimeout(() => this.change({ q: value }, true), TYPING_MS);
      else this.change({ q: this.controls.find((one) => one.name === 'q')?.value, [name]: value }, false);
    });
    this.host.addEventListener('click', (event) => {
      const link = (event.target as Element).closest<HTMLAnchorElement>('.pages a, a.clear');
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      this.go(link.href, false);
      find(this.host, '.count').focus();
    });
    addEventListener('popstate', () => {
      clearTimeout(timer);
      this.isTyping = false;
      this.draw();
    });
  }

  private read = (): Place => readAddress(location.pathname.slice(this.folder.length), location.search);

  private change(changed: Filter, isTyping: boolean): void {
    const filter = { ...this.read().filter, ...changed };
    if (!filter.arm || filter.arm === filter.against) filter.against = undefined;
    this.go(this.folder + writeQuery(filter), isTyping);
  }

  private go(address: string, isTyping: boolean): void {
    history[isTyping && this.isTyping ? 'replaceState' : 'pushState'](null, '', address);
    this.isTyping = isTyping;
    this.draw();
  }

  private setControls(filter: Filter): void {
    for (const control of this.controls) {
      const value = filter[control.name as keyof Filter] ?? '';
      if (control.value !== value && !(this.isTyping && control.name === 'q')) control.value = value;
      if (control.name !== 'against' || !(control instanceof HTMLSelectElement)) continue;
      control.disabled = !filter.arm;
      for (const option of control.options) option.disabled = option.value === filter.arm;
    }
  }

  draw(): void {
    const { catalogue, folder, host } = this;
    const { filter, page: wanted } = this.read();
    const selection = select(catalogue, filter);
    const pages = Math.ceil(selection.matches.length / PAGE_SIZE);
    const page = Math.max(1, Math.min(wanted, pages));
    const name = nameSelection(catalogue, selection);
    const linkQuestion = (key: string): string => `${folder}${key}/${writeQuery(filter)}`;
    const shown = selection.matches.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);

    this.setControls(filter);
    const heading = name ? `Questions: ${name}` : 'Questions';
    find(host, 'h1').textContent = heading;
    document.title = this.aroundTitle.join(page > 1 ? `${heading}, page ${page}` : heading);
    find(host, '.count').textContent = stateCount(catalogue, selection);
    const clear = writeQuery(filter) && html` <a class="clear" href="${folder}">Clear the filters</a>`;
    find(host, '.remarks').innerHTML = html`${filter.q && stateSearchLimits(catalogue)}${clear}`.markup;
    const pager = renderPager(page, pages, (number) => folder + writeQuery(filter, number));
    const list = renderList({ catalogue, selection, linkQuestion }, shown);
    find(host, '.listing').innerHTML = html`${list}${pager}`.markup;
  }
}

async function mountExplorer(host: HTMLElement): Promise<void> {
  const { filter, page } = readAddress('', location.search);
  const isQueried = writeQuery(filter, page) !== '';
  // Until then the page holds another list than the address asks for.
  if (isQueried) host.dataset.state = 'loading';
  try {
    const explorer = new Explorer(host, await loadCatalogue(host));
    explorer.listen();
    explorer.draw();
    host.dataset.state = 'ready';
  } catch {
    host.dataset.state = 'failed';
    const other = isQueried ? ', so this list is not the one that the address asks for' : '';
    find(host, '.remarks').textContent = `The filters and the search could not be loaded${other}.`;
  }
}

for (const host of document.querySelectorAll<HTMLElement>('[data-explorer]')) mountExplorer(host);
for (const host of document.querySelectorAll<HTMLElement>('[data-question]'))
  followList(host, () => loadCatalogue(host));
