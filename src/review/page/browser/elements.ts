const LONG_TEXT = 300;
// Up to 5,000 characters: all the rest, or else as far as a line end, or else a space.
const PIECE = /.{1,5000}$|.{1,5000}\n|.{1,5000}\s|.{1,5000}/gsu;

export const find = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;

export function write(id: string, text: string): void {
  find(id).textContent = text;
}

/** In pieces that are laid out only when they are scrolled to. Whole, a megabyte holds the page for seconds. */
export function writeLong(id: string, text: string): void {
  const pieces = (text.match(PIECE) ?? []).map((textContent) =>
    Object.assign(document.createElement('span'), { className: 'text piece', textContent }),
  );
  find(id).replaceChildren(...pieces);
}

export function reveal(shown: Record<string, boolean>): void {
  for (const [id, isShown] of Object.entries(shown)) find(id).hidden = !isShown;
}

export function writeList(id: string, texts: string[]): void {
  const entries = texts.map((text) => {
    const entry = document.createElement('li');
    entry.append(Object.assign(document.createElement('div'), { className: 'text', textContent: text }));
    return entry;
  });
  find(id).replaceChildren(...entries);
  reveal({ [id]: texts.length > 0 });
}

/** A long text is set smaller, so that more of it shows at once. */
export function fitText(id: string): void {
  const part = find(id);
  part.classList.toggle('is-long', part.textContent.replace(/\s+/g, ' ').length > LONG_TEXT);
  part.scrollTop = 0;
}

/** Many systems hide scroll bars, and the end of an answer may be what decides its label. */
export function flagClippedTexts(): void {
  for (const { parentElement, scrollHeight, scrollTop, clientHeight } of document.querySelectorAll(
    '.scrolls',
  ))
    parentElement?.classList.toggle('has-more', scrollHeight - scrollTop - clientHeight > 8);
}
