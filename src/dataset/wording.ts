/** A user's text, short enough for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 59)}…` : text);
}

export function listed(names: string[], most = 20): string {
  const more = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).map(quoted).join(', ') + more;
}

/** "line 3", or "line 3 and 4 more". */
export function places(wheres: string[]): string {
  return `${wheres[0]}${wheres.length > 1 ? ` and ${(wheres.length - 1).toLocaleString('en')} more` : ''}`;
}

/** The number of line ends in a stretch of text, whichever kind they are. */
export function lineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  for (let at = text.indexOf('\r'); at >= 0; at = text.indexOf('\r', at + 1)) {
    if (text[at + 1] !== '\n') count++;
  }
  return count;
}
