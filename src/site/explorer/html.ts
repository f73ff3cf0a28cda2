import { escapeMarkup } from '../../prose/visible.js';

/** Markup that `html` made. Anything else that is put into a template is text, and is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

type Piece = Html | string | number | false | undefined | Piece[];

function write(piece: Piece): string {
  if (piece instanceof Html) return piece.markup;
  if (Array.isArray(piece)) return piece.map(write).join('');
  return piece === false || piece === undefined ? '' : escapeMarkup(String(piece));
}

/** For what both the build and the browser draw. A line break in a template only lays the source out. */
export function html(strings: TemplateStringsArray, ...pieces: Piece[]): Html {
  return new Html(strings.map((text, at) => text.replace(/\n\s*/g, '') + write(pieces[at])).join(''));
}
