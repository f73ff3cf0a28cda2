const BOX = /\\(?:boxed|fbox)(?![a-zA-Z])\s*/g;
const LAST_MARK = /(?:^|\s)#### ?([^\s#][^\n#]{0,80})$/;

/** What a box holds, from just after its command. `\boxed 5` needs no braces. */
function readBox(text: string, from: number): string | undefined {
  if (text[from] !== '{') return /^[^\s$]*[^\s$.,]/.exec(text.slice(from, from + 80))?.[0];
  for (let at = from, depth = 0; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return text.slice(from + 1, at).trim();
  }
  return undefined;
}

/** The answer that a worked solution marks as its own, after `####` or in its last box. */
export function findMarkedAnswer(text: string): { answer: string; hasRival: boolean } | undefined {
  const marked = text.includes('####') ? LAST_MARK.exec(text)?.[1]?.trim() : undefined;
  const searched = marked ?? text;
  const boxes = [...searched.matchAll(BOX)]
    .slice(-20)
    .flatMap((box) => readBox(searched, box.index + box[0].length) || []);
  const answer = boxes.at(-1) ?? marked;
  return answer === undefined ? undefined : { answer, hasRival: new Set(boxes).size > 1 };
}
