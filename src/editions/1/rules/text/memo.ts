import type { Lexicon } from './words.js';

const MOST_ENTRIES = 20_000;
const LONGEST_KEY = 2_000;

/** Remembers a pure function's results. It forgets them all when full, which keeps an audit's memory flat. */
export function memo<T>(compute: (key: string) => T, most = MOST_ENTRIES): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      if (known.size >= most) known.clear();
      if (key.length <= LONGEST_KEY) known.set(key, value);
    }
    return value;
  };
}

/** The same for readings, which are larger, and hang on the lexicon too. */
export function memoByLexicon<T>(
  read: (text: string, lexicon: Lexicon) => T,
): (text: string, lexicon: Lexicon) => T {
  const readers = new Map<Lexicon, (text: string) => T>();
  return (text, lexicon) => {
    const reader = readers.get(lexicon) ?? memo((key) => read(key, lexicon), 1_000);
    readers.set(lexicon, reader);
    return reader(text);
  };
}
