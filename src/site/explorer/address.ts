export const PAGE_SIZE = 50;

const KEYS = ['arm', 'against', 'show', 'group', 'review', 'q'] as const;

/** Its parts combine. `against` keeps the questions on which that arm and `arm` differ. */
export type Filter = Partial<Record<(typeof KEYS)[number], string>>;

export interface Place {
  filter: Filter;
  page: number;
}

export const REVIEWS: Record<string, string> = {
  drawn: 'In the sample',
  differs: 'Label differs',
  agrees: 'Label agrees',
};

export function writeQuery(filter: Filter, page = 1): string {
  const query = new URLSearchParams(KEYS.flatMap((key) => (filter[key] ? [[key, filter[key]]] : [])));
  if (page > 1) query.set('page', String(page));
  return query.size > 0 ? `?${query}` : '';
}

/** Below questions/: the folder of a list that needs no script. It is of one group, or by arm and outcome. */
export function writePath({ arm, show, group }: Filter, page = 1): string {
  const byOutcome = arm ? `arm/${arm}/${show ?? 'all'}/` : show && `all/${show}/`;
  return `${group ? `group/${group}/` : (byOutcome ?? '')}${page > 1 ? `page-${page}/` : ''}`;
}

const PATH =
  /^(?:group\/(?<group>[^/]+)\/|(?:arm\/(?<arm>[^/]+)|all)\/(?<show>[^/]+)\/)?(?:page-(?<page>\d+)\/)?/;

/** A query says all, and the path only what a reader without scripts gets instead. */
export function readAddress(path: string, search: string): Place {
  const query = new URLSearchParams(search);
  const isQueried = [...KEYS, 'page'].some((key) => query.has(key));
  const given = isQueried ? Object.fromEntries(query) : (PATH.exec(path)?.groups ?? {});
  const filter: Filter = {};
  for (const key of KEYS) if (given[key]) filter[key] = given[key];
  if (filter.show === 'all') delete filter.show;
  return { filter, page: Math.max(1, Number.parseInt(given.page ?? '', 10) || 1) };
}
