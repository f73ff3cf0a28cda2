import { readFlag } from '../../dataset/cell-text.js';
import { listed, quoted } from '../../dataset/wording.js';
import { TercetError } from '../../schema/error.js';
import type { Exchange } from '../../schema/row.js';
import type { FoundRow, FoundRun } from './found.js';
import { matchScores } from './score-names.js';

const RIGHT = /^(?:c|correct|right|pass(?:ed)?|true|yes|y|✅)$/i;
const NOT_RIGHT =
  /^(?:i|n|incorrect|wrong|fail(?:ed)?|false|no|declined|refus(?:ed|al)|not[ _]attempted|[✗✘❌])$/i;
const PARTLY = /^(?:p|partial)$/i;
const MOST_NAMED = 8;

const isBinary = (score: number | undefined): boolean => score === undefined || score === 0 || score === 1;

/** A grade as a number, however its tool writes it. Undefined where it is no grade. */
export function readScore(value: unknown): number | undefined {
  if (typeof value === 'boolean') return Number(value);
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  const word = typeof value === 'string' ? value.trim() : '';
  if (word === '') return undefined;
  // In a column of grades, an x may be a tick or a cross.
  const flag = /^x$/i.test(word) ? undefined : readFlag(word);
  if (RIGHT.test(word) || flag) return 1;
  if (NOT_RIGHT.test(word) || flag === false) return 0;
  return PARTLY.test(word) ? 0.5 : readScore(Number(word.replace(',', '.')));
}

/** A row's scores, the same in whichever format they were saved. */
export const listScores = ({ scores }: FoundRow): unknown[] =>
  Object.values(scores).map((value) => readScore(value) ?? null);

export interface ScoreOptions {
  scorer?: string;
  threshold?: number;
  /** tercet's grades count, so the source's are only compared with them. */
  regrade?: boolean;
  /** The grader of the runs that these will stand beside. */
  earlier?: string;
}

/** How a run's own scores are read. */
export interface Scoring {
  scorer: string;
  /** As the site names it. */
  grader: string;
  others: string[];
  gradeOf(row: FoundRow): Exchange['sourceGrade'];
}

const nameGrader = (scorer: string, threshold: number | undefined): string =>
  threshold === undefined ? scorer : `${scorer} at ${threshold} or more`;

function chooseScorer(names: string[], wanted: string | undefined, file: string): string | undefined {
  if (wanted === undefined) return names[0];
  const [found] = matchScores(names, wanted);
  if (found !== undefined) return found;
  throw new TercetError({
    code: 'unknown-scorer',
    what: `No score is called ${quoted(wanted)}. The file has ${listed(names) || 'none'}.`,
    where: file,
    fix: 'Name one of them with --scorer, or leave the option out.',
  });
}

/** What each score makes of the rows, as in `"exact_match" (3 of 4)`. */
export function describeScores(rows: FoundRow[], names: string[]): string {
  const described = names.slice(0, MOST_NAMED).map((name) => {
    const values = rows.flatMap(({ scores }) => readScore(scores[name]) ?? []);
    const sum = values.reduce((total, value) => total + value, 0);
    if (values.length === 0) return quoted(name);
    const figure = values.every(isBinary)
      ? `${sum} of ${values.length}`
      : `mean ${+(sum / values.length).toFixed(3)}`;
    return `${quoted(name)} (${figure})`;
  });
  return described.join(', ') + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '');
}

/** Where no score is the source's main one, those that grade a row differently leave the choice to the user. */
function refuseDisagreement({ rows, file }: FoundRun, [first = '', ...others]: string[]): void {
  const read = (name: string): (number | undefined)[] => rows.map(({ scores }) => readScore(scores[name]));
  const firsts = read(first);
  const rivals = others.filter((name) => {
    const values = read(name);
    const differs = (value: number | undefined, at: number): boolean =>
      (value ?? firsts[at]) !== (firsts[at] ?? value);
    return values.every(isBinary) && values.some(differs);
  });
  if (rivals.length === 0) return;
  throw new TercetError({
    code: 'ambiguous-scorer',
    what: `The file's scores disagree, and it does not say which counts: ${describeScores(rows, [first, ...rivals])}.`,
    where: file,
    fix: "Name one with --scorer, keep any as a score with --score, or use tercet's grader with --regrade.",
  });
}

/** Undefined where the run has no grades of its own. */
export function chooseScoring(run: FoundRun, options: ScoreOptions): Scoring | undefined {
  const { threshold, regrade } = options;
  const all = [...new Set(run.rows.flatMap(({ scores }) => Object.keys(scores)))];
  const used = all.filter((name) => run.rows.some(({ scores }) => (scores[name] ?? '') !== ''));
  // A scorer that failed on every row is still the scorer: those rows were not scored.
  const names = new Set(used.length > 0 ? used : all);
  // promptfoo's verdict is right-or-wrong already, so a threshold is meant for its score.
  const implied =
    threshold !== undefined && names.has('assertions') && names.has('score') ? 'score' : undefined;
  const earlier = [...names].find((name) => run.unranked && nameGrader(name, threshold) === options.earlier);
  const wanted = options.scorer ?? implied ?? earlier;
  if (run.unranked && wanted === undefined && !regrade) refuseDisagreement(run, [...names]);
  const scorer = chooseScorer([...names], wanted, run.file);
  if (scorer === undefined) return undefined;
  const others = [...names].filter(
    (name) => name !== scorer && !(scorer === 'assertions' && name === 'score'),
  );

  const odd = run.rows.find(({ scores: { [scorer]: value }, error }) => {
    const score = readScore(value);
    if (error || value == null || value === '') return false;
    return score === undefined || (threshold === undefined && score !== 0 && score !== 1);
  });
  if (odd && regrade) return undefined;
  if (odd) {
    const value = odd.scores[scorer];
    const ways = [
      ...(readScore(value) === undefined
        ? []
        : [
            `Keep it as a score with --score ${/^[\w.,@-]+$/.test(scorer) ? scorer : quoted(scorer)}.`,
            'Or state the least score that counts as right, as in --threshold 0.5.',
          ]),
      ...(others.length > 0 ? [`--scorer picks another score: ${listed(others, 8)}.`] : []),
      "--regrade uses tercet's grader instead.",
    ];
    throw new TercetError({
      code: 'needs-threshold',
      what: `The score ${quoted(scorer)} is not right-or-wrong: one row has ${JSON.stringify(value).slice(0, 60)}.`,
      where: `${run.file}, question ${quoted(odd.id)}`,
      fix: ways.join(' '),
    });
  }
  return {
    scorer,
    grader: nameGrader(scorer, threshold),
    others,
    gradeOf({ scores }) {
      const score = readScore(scores[scorer]);
      return score === undefined ? undefined : { correct: score >= (threshold ?? 1), score };
    },
  };
}
