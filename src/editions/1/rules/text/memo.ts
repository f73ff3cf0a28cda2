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
