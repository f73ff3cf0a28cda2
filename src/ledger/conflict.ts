/** A line that git writes around a conflict. `|` begins the common ancestor's part, in the diff3 styles. */
const MARKER = /^(?:([<|>])\1{6,}(?: .*)?|(=)={6,})\r?$/s;

export const readMarker = (line: string): string | undefined => {
  const found = MARKER.exec(line);
  return found?.[1] ?? found?.[2];
};

/** The number of the line where a conflict begins. A row of `=` alone may be anyone's text. */
export function findConflict(text: string): number | undefined {
  if (!text.includes('<<<<<<<') && !text.includes('>>>>>>>')) return undefined;
  const index = text.split('\n').findIndex((line) => ['<', '>'].includes(readMarker(line) ?? ''));
  return index < 0 ? undefined : index + 1;
}

/** The file as it would be if each conflict went our way, and theirs. */
export function splitSides(text: string): [ours: string, theirs: string] {
  const ours: string[] = [];
  const theirs: string[] = [];
  let part = '>';
  for (const line of text.split('\n')) {
    const marker = readMarker(line);
    if (marker && (marker === '<' || part !== '>')) {
      part = marker;
      continue;
    }
    if (part === '>' || part === '<') ours.push(line);
    if (part === '>' || part === '=') theirs.push(line);
  }
  return [ours.join('\n'), theirs.join('\n')];
}
