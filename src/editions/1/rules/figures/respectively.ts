import { findYears, type QuestionReading } from '../question/question.js';
import type { Stretch } from '../text/patterns.js';
import type { Clause } from '../text/reading.js';

interface Scored {
  item: Stretch;
  clause: Clause;
  aside: boolean;
  score: number;
}

function pairWithYears(group: Scored[], years: number[], clause: Clause, asked: QuestionReading): void {
  const fit = asked.fit(asked.readKeys(clause.folded));
  group.forEach((mention, index) => {
    mention.aside = !asked.years.includes(years[index] ?? 0);
    mention.score = 4 * fit - (mention.aside ? 4 : 0);
  });
}

function pairWithNames(group: Scored[], clause: Clause, asked: QuestionReading): void {
  const names = clause.folded.slice(0, (group[0]?.item.start ?? 0) - clause.start).split(/,? and |, /);
  if (group.length < 2 || names.length < group.length) return;
  const keys = names.slice(-group.length).map((name) => asked.readKeys(name));
  const fit = asked.fit(keys.flat());
  group.forEach((mention, index) => {
    // The last name carries the noun that all share, as in "basic and diluted EPS".
    const own = index === group.length - 1 ? keys[index]?.slice(0, keys[index - 1]?.length) : keys[index];
    mention.score = 2 * fit + 4 * asked.fit(own ?? []);
  });
}

/** "A and B were 1 and 2, respectively" pairs figures with years, or else with names, by their order. */
export function pairInOrder(mentions: Scored[], asked: QuestionReading): void {
  const byClause = new Map<Clause, Scored[]>();
  for (const mention of mentions) {
    const { clause } = mention;
    if (!byClause.has(clause)) byClause.set(clause, []);
    byClause.get(clause)?.push(mention);
  }
  for (const [clause, group] of byClause) {
    if (!clause.folded.includes('respectively')) continue;
    const years = findYears(clause.folded);
    if (years.length === group.length && asked.years.length > 0) pairWithYears(group, years, clause, asked);
    else pairWithNames(group, clause, asked);
  }
}
