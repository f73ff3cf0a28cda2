// Conveniences only: every page reads without them.
const root = new URL('..', import.meta.url).href;

for (const place of document.querySelectorAll('[data-site-address]')) place.textContent = root;

type Entry = [key: string, question: string, rest: string];
const MOST = 50;

const folded = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

function renderItem([key, question]: Entry, folder: string): HTMLElement {
  const link = document.createElement('a');
  link.href = `${folder}${key}/`;
  link.textContent = question;
  const item = document.createElement('li');
  item.append(link);
  return item;
}

function mountSearch(box: HTMLElement): void {
  const [input, status, list] = [box.querySelector('input'), box.querySelector('p'), box.querySelector('ol')];
  if (!input || !status || !list) return;
  const folder = box.dataset.search ?? '';
  let index: Promise<{ entry: Entry; text: string }[]> | undefined;
  box.hidden = false;
  input.addEventListener('input', async () => {
    index ??= fetch(`${folder}search.json`)
      .then((response) => response.json())
      .then((entries: Entry[]) =>
        entries.map((entry) => ({ entry, text: folded(`${entry[1]} ${entry[2]}`) })),
      );
    const entries = await index.catch(() => undefined);
    if (!entries) {
      index = undefined;
      status.textContent = 'The search index could not be loaded.';
      return;
    }
    const words = folded(input.value).split(/\s+/).filter(Boolean);
    const found =
      words.length > 0 ? entries.filter(({ text }) => words.every((word) => text.includes(word))) : [];
    const more = found.length > MOST ? `; the first ${MOST} are listed` : '';
    status.textContent = words.length > 0 ? `Questions found: ${found.length}${more}.` : '';
    list.replaceChildren(...found.slice(0, MOST).map(({ entry }) => renderItem(entry, folder)));
  });
}

for (const box of document.querySelectorAll<HTMLElement>('[data-search]')) mountSearch(box);
