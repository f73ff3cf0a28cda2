function distance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      row.push(Math.min((row[j] ?? 0) + 1, (above[j + 1] ?? 0) + 1, (above[j] ?? 0) + Number(a[i] !== b[j])));
    }
    above = row;
  }
  return above.at(-1) ?? 0;
}

const bare = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** The name that was probably meant. */
export function nearest(given: string, names: readonly string[]): string | undefined {
  const [best] = names
    .map((name) => ({ name, off: distance(bare(given).slice(0, 80), bare(name).slice(0, 80)) }))
    .sort((a, b) => a.off - b.off);
  return best && best.off <= Math.max(1, Math.ceil(given.length / 3)) ? best.name : undefined;
}

/** A fix for a name that is none of `names`. */
export function suggestName(given: string, names: readonly string[]): string {
  const meant = nearest(given, names);
  return meant ? `Did you mean "${meant}"?` : `Use one of: ${names.join(', ')}.`;
}
