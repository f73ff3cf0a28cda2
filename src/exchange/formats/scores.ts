import { listed, quoted } from '../../dataset/wording.js';
import { TercetError } from '../../schema/error.js';
import type { Exchange } from '../../schema/row.js';
import type { FoundRow, FoundRun } from './found.js';

const RIGHT = /^(?:c|correct|right|pass(?:ed)?|true|yes|y)$/i;
const NOT_RIGHT = /^(?:i|n|incorrect|wrong|fail(?:ed)?|false|no|declined|refus(?:ed|al)|not[ _]attempted)$/i;
const PARTLY = /^(?:p|partial)$/i;

/** A grade as a number, however its tool writes it. Undefined where it is no grade. */
export function readScore(value: unknown): number | undefined {
  if (typeof value === 'boolean') return Number(value);
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  const word = typeof value === 'string' ? value.trim() : '';
  if (word === '') return undefined;
  if (RIGHT.test(word)) return 1;
  if (NOT_RIGHT.test(word)) return 0;
  return PARTLY.test(word) ? 0.5 : readScore(Number(word.replace(',', '.')));
}

export interface ScoreOptions {
  scorer?: string;
  threshold?: number;
  /** tercet's grades count, so the source's are only compared with them. */
  regrade?: boolean;
}

/** How a run's own scores are read. */
export interface Scoring {
  scorer: string;
  /** As the site names it. */
  grader: string;
  others: string[];
  gradeOf(row: FoundRow): Exchange['sourceGrade'];
}

function chooseScorer(names: string[], wanted: string | undefined, file: string): string | undefined {
  if (wanted === undefined) return names[0];
  // lm-evaluation-harness names a score by its metric and its filter.
  const found = names.includes(wanted)
    ? wanted
    : names.find((name) => `${name},none` === wanted || name.split(',').includes(wanted));
  if (found !== undefined) return found;
  throw new TercetError({
    code: 'unknown-scorer',
    what: `No score is called ${quoted(wanted)}. The file has ${listed(names) || 'none'}.`,
    where: file,
    fix: 'Name one of them with --scorer, or leave the option out.',
  });
}

/** Undefined where the run has no grades of its own. */
export function chooseScoring(run: FoundRun, options: ScoreOptions): Scoring | undefined {
  const { threshold, regrade } = options;
  const names = new Set<string>();
  for (const { scores } of run.rows) {
    for (const name in scores) if (scores[name] != null && scores[name] !== '') names.add(name);
  }
  // promptfoo's verdict is right-or-wrong already, so a threshold is meant for its score.
  const implied =
    threshold !== undefined && names.has('assertions') && names.has('score') ? 'score' : undefined;
  const scorer = chooseScorer([...names], options.scorer ?? implied, run.file);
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
        : ['State the least score that counts as right, as in --threshold 0.5.']),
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
    grader: threshold === undefined ? scorer : `${scorer} at ${threshold} or more`,
    others,
    gradeOf({ scores }) {
      const score = readScore(scores[scorer]);
      return score === undefined ? undefined : { correct: score >= (threshold ?? 1), score };
    },
  };
}
