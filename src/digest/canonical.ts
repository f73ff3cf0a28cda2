const PLAIN_KEY = /^\w*$/;
const quoteKey = (key: string): string => (PLAIN_KEY.test(key) ? `"${key}"` : JSON.stringify(key));

/** RFC 8785. Members that are undefined are left out, as JSON.stringify leaves them. */
export function canonical(value: unknown): string {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError('JSON has no such number.');
  if (value === null || typeof value !== 'object') return JSON.stringify(value) ?? 'null';
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`;
  const record = value as Record<string, unknown>;
  let members = '';
  // The default sort compares UTF-16 code units, which is the order that the RFC asks for.
  for (const key of Object.keys(record).sort()) {
    if (record[key] === undefined) continue;
    members += `${members ? ',' : ''}${quoteKey(key)}:${canonical(record[key])}`;
  }
  return `{${members}}`;
}

export function sameValue(a: unknown, b: unknown): boolean {
  return canonical(a) === canonical(b);
}
