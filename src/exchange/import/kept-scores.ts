import { quoted } from '../../dataset/wording.js';
import { asText } from '../../digest/json.js';
import { TercetError } from '../../schema/error.js';
import type { ScorerOf } from '../../schema/scorer.js';
import type { FoundRow, FoundRun } from '../formats/found.js';
import { findScore, listWanted, nameScorer } from '../formats/score-names.js';
import { readScore } from '../formats/scores.js';
import type { ImportOptions } from './options.js';

export type Scorers = Record<string, ScorerOf<'imported'>>;
export type Scores = Record<string, number>;

const NO_SCORE = /^(?:|none|null|nan|n\/?a|-|–|—)$/i;
const NUMBER = /^[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?$/i;

export const listScoreNames = ({ rows }: FoundRun): string[] => [
  ...new Set(rows.flatMap(({ scores }) => Object.keys(scores))),
];

/** The scores that were asked for. A file with no replies has nothing else, so it keeps all of its own. */
export function listKept(runs: FoundRun[], { score, scorer }: ImportOptions): string[] {
  const [first] = runs;
  if (!first) return [];
  const names = listScoreNames(first);
  const wanted = listWanted(names, score ?? []);
  if (first.unreplied) wanted.push(...(scorer ? [scorer] : score ? [] : names));
  return [...new Set(wanted.map(nameScorer))].map(
    (name) => wanted.find((one) => nameScorer(one) === name) ?? name,
  );
}

/** Undefined where the row has no score, which is never a zero. Words such as "pass" stand for 1 and 0 alone. */
function readValue(
  value: unknown,
  isFraction: boolean,
  { decimalMark }: ImportOptions,
): number | string | undefined {
  const text = asText(value).trim().replace('−', '-');
  if (NO_SCORE.test(text) || Number.isNaN(value)) return undefined;
  if (!NUMBER.test(text)) return (isFraction ? readScore(value) : undefined) ?? 'is not a number';
  const isGrouped = /^[+-]?[1-9]\d{0,2},\d{3}$/.test(text);
  if (isGrouped && !decimalMark) return 'may have a decimal comma or thousands, which --decimal-mark settles';
  return Number(text.replace(',', isGrouped && decimalMark === 'point' ? '' : '.'));
}

/** Each row's scores, by the study's names for them. One that is no number in its range is refused. */
export function readKept(run: FoundRun, scorers: Scorers, options: ImportOptions): Map<FoundRow, Scores> {
  const names = listScoreNames(run);
  const kept = new Map(run.rows.map((row): [FoundRow, Scores] => [row, {}]));
  for (const [name, { range }] of Object.entries(scorers)) {
    const source = findScore(names, name, run.file);
    const [least, most] = range;
    for (const [row, scores] of kept) {
      const score = row.error ? undefined : readValue(row.scores[source], least === 0 && most === 1, options);
      if (score === undefined) continue;
      if (typeof score === 'number' && score >= least && score <= most) {
        scores[name] = score;
        continue;
      }
      const isWord = typeof score === 'string';
      throw new TercetError({
        code: isWord ? 'bad-score' : 'needs-range',
        what:
          `The score ${quoted(source)} is ${JSON.stringify(row.scores[source]).slice(0, 60)}, ` +
          `which ${isWord ? score : `is outside ${least} to ${most}`}.`,
        where: `${run.file}, ${row.where ?? `question ${quoted(row.id)}`}`,
        fix: isWord
          ? 'Write the number there. An empty cell says that the row has no score.'
          : 'Give the least and the greatest score that there can be, as in --range 1,5, or mend the row.',
      });
    }
  }
  return kept;
}
