import { listed, quoted } from '../../dataset/wording.js';
import { TercetError } from '../../schema/error.js';
import { isTakenName } from '../../store/study-scorers.js';

const LONGEST_NAME = 70;

/** What a source's score is called in a study, and so in the ids of its claims. */
export function nameScorer(given: string): string {
  const words = given.normalize('NFKD').match(/[A-Za-z0-9][\w-]*/g) ?? ['score'];
  const name = words.join('_').slice(0, LONGEST_NAME);
  return isTakenName(name) ? `${name}_score` : name;
}

/** lm-evaluation-harness names a score by its metric and its filter, and either may tell it. */
export function matchScores(names: string[], wanted: string): string[] {
  const tests = [
    (name: string) => name === wanted || `${name},none` === wanted,
    (name: string) => nameScorer(name).toLowerCase() === nameScorer(wanted).toLowerCase(),
    (name: string) => name.split(',').includes(wanted),
  ];
  return tests.map((test) => names.filter(test)).find(({ length }) => length > 0) ?? [];
}

/** The names that `--score` gives. A comma parts two of them, unless it is part of one. */
export const listWanted = (names: string[], given: string[]): string[] =>
  given.flatMap((text) =>
    matchScores(names, text).length > 0 ? text : text.split(',').map((part) => part.trim()),
  );

/** The one score of the source that has this name. */
export function findScore(names: string[], wanted: string, file: string): string {
  const [found, ...rivals] = matchScores(names, wanted);
  if (found !== undefined && rivals.length === 0) return found;
  throw new TercetError({
    code: found ? 'ambiguous-scorer' : 'unknown-scorer',
    what: found
      ? `${quoted(wanted)} fits several scores: ${listed([found, ...rivals])}.`
      : `No score is called ${quoted(wanted)}. The file has ${listed(names, 30) || 'none'}.`,
    where: file,
    fix: 'Name one of them with --score. Every run of a study needs each of its scores.',
  });
}
