/** Alternatives written with spaces between them, and `_` for a space within one. */
export function anyOf(list: string): string {
  return `(?:${list.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`;
}

/** A pattern, up to so many times. V8 unrolls a group that does not capture, and then compiles ten times as long. */
export function upTo(times: number, pattern: string): string {
  return `(${pattern}){0,${times}}`;
}

/** Up to so many words. Every gap in a pattern is bounded, which keeps matching linear. */
export function gap(words: number): string {
  return upTo(words, ' [^ ]{1,30}');
}

/** Matches any of the alternatives as whole words. */
export function wordPattern(list: string, flags = ''): RegExp {
  return new RegExp(`\\b${anyOf(list)}\\b`, flags);
}

export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** A look-up from each word of a space-separated key to that key's value. */
export function wordMap<T>(groups: Record<string, T>): ReadonlyMap<string, T> {
  return new Map(
    Object.entries(groups).flatMap(([words, value]) =>
      words.split(' ').map((word): [string, T] => [word.replaceAll('_', ' '), value]),
    ),
  );
}

export interface Stretch {
  start: number;
  end: number;
}

export function textBefore(text: string, at: number, length: number): string {
  return text.slice(Math.max(0, at - length), at);
}

/** Runs a sticky pattern at one place. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Every match of a global pattern. `matchAll` copies the pattern on each call, which costs more than a match. */
export function allMatches(pattern: RegExp, text: string): RegExpExecArray[] {
  const found: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) found.push(match);
  return found;
}

/** Keeps the items that overlap none of the stretches. Both lists are in text order. */
export function outside<T extends Stretch>(items: T[], stretches: Stretch[]): T[] {
  let next = 0;
  return items.filter((item) => {
    while ((stretches[next]?.end ?? Infinity) <= item.start) next += 1;
    return (stretches[next]?.start ?? Infinity) >= item.end;
  });
}
