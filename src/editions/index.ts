import { TercetError } from '../schema/error.js';
import { one } from './1/index.js';
import { two } from './2/index.js';
import { limitAnswers } from './2/protocols/limits.js';
import type { Edition, Kind } from './edition.js';

export const EDITIONS: readonly Edition[] = [one, two];

/** The edition that a new study takes. */
export const NEWEST = EDITIONS.at(-1) as Edition;

/** `where` is the place that names the edition. */
export function editionOf(named: number | string, where?: string): Edition {
  const number = Number(named);
  const edition = EDITIONS.find((known) => known.number === number);
  if (edition) return edition;
  const isLater = Number.isInteger(number) && number > NEWEST.number;
  throw new TercetError({
    code: 'unknown-edition',
    what: `This tercet has no edition ${JSON.stringify(number || named)} of the rules.`,
    where,
    fix:
      `${isLater ? 'Install a newer tercet. This one' : 'Name another. tercet'} ` +
      `knows editions 1 to ${NEWEST.number}.`,
  });
}

const LIMITED_ONE: Edition = { ...one, readAnswer: limitAnswers(one.readAnswer) };

/** Edition 1 runs out of memory or stack on a huge answer, so it gets edition 2's limits on what is graded. */
export const withLimits = (edition: Edition): Edition => (edition === one ? LIMITED_ONE : edition);

export function findKind({ kinds }: Edition, id: string, where?: string): Kind {
  const kind = kinds.find((known) => known.id === id);
  if (kind) return kind;
  throw new TercetError({
    code: 'unknown-kind',
    what: `There is no kind of study called ${JSON.stringify(id)}.`,
    where,
    fix: `Use one of ${kinds.map((known) => known.id).join(', ')}, or install a newer tercet.`,
  });
}

/** The way from an older edition to the newest, as a message's fix. */
export function describeMove(study: string): string {
  return (
    `To move it, set \`grader: { edition: ${NEWEST.number} }\`, raise \`version\`, ` +
    `and run \`tercet regrade ${study} --reason TEXT\`.`
  );
}
