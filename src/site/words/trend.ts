import type { SeriesReport, TrendReport } from '../../claims/report.js';
import { cite, joinPhrases, type Phrase, phrase } from '../../prose/phrase.js';
import type { Claim } from '../../schema/claim.js';
import type { StudyFacts } from '../model/types.js';
import { describeDates } from './arms.js';
import { sortDifferences } from './comparison.js';
import { findLeadMetric } from './finding.js';
import { counted, writeSentence } from './format.js';
import { allRuns, findClaim } from './lookup.js';
import { isScore, listTelling, nameTopic } from './measures.js';
import { nameTwin } from './review.js';
import { quoteArm } from './systems.js';

const MOST_LINES = 3;
const MOST_OTHERS = 2;
const MOST_STEPS = 2;
const USUAL = ['correct', 'invented', 'refused_answerable'];

/** What an arm's trend draws: a few rates in one chart, and each other measure in its own. The headline's first. */
export function listTrendMetrics(study: StudyFacts, { series }: TrendReport): string[][] {
  const scores = study.metrics.filter(isScore).map(({ id }) => id);
  const ids = new Set([findLeadMetric(study) ?? '', ...USUAL, ...scores]);
  const claims = [...ids].flatMap((id) => {
    const points = series.flatMap(({ name }) => findClaim(study, `${name}.${id}`) ?? []);
    const isFlatZero = id === 'refused_answerable' && points.every(({ mean }) => mean === 0);
    return isFlatZero ? [] : points.slice(0, 1);
  });
  const rates = claims.filter(({ unit }) => unit === 'rate').slice(0, MOST_LINES);
  const others = claims.filter(({ unit }) => unit !== 'rate').slice(0, MOST_OTHERS);
  return [rates, ...others.map((claim) => [claim])]
    .filter((some) => some.length > 0)
    .map((some) => some.map(({ metric }) => metric));
}

/** How a series differs from the one that it is compared with: in each measure that says something, or that moved. */
export function listStep(study: StudyFacts, { step }: SeriesReport): Claim[] {
  const telling = listTelling(study);
  const main = study.metrics.filter(({ role }) => role === 'main');
  return main
    .flatMap(({ id }) => (step && findClaim(study, `${step.prefix}.${id}`)) || [])
    .filter(
      ({ metric, verdict }) =>
        telling.includes(metric) || (verdict === 'real' && !/^correct(ly)?_/.test(metric)),
    );
}

function describeStep(study: StudyFacts, arm: string, differences: Claim[], lead: Claim): Phrase {
  const name = quoteArm(study, arm);
  const list = (some: Claim[]): Phrase =>
    joinPhrases(
      some.map((one) => phrase`${nameTopic(one)} (${cite(one, 'mean')})`),
      ', ',
      ' and ',
    );
  const clear = sortDifferences(differences.filter(({ verdict }) => verdict === 'real'));
  const moves = clear.map(([judgment, some]) => phrase`${judgment} on ${list(some)}`);
  if (moves.length > 0)
    return phrase`Since it was last changed, ${name} is ${joinPhrases(moves, '; and ')}. `;
  const own = differences.filter(({ metric }) => metric === nameTwin(lead));
  return phrase`The last change to ${name} moved nothing beyond noise${own.length > 0 ? phrase`, not even ${list(own)}` : []}. `;
}

/** What the latest change did, for the headline's arm and for any that got really better or worse. */
export function describeLatestSteps(study: StudyFacts, lead: Claim): Phrase {
  const steps = study.trends.flatMap(({ arm, series }) => {
    const current = series.find(({ isCurrent }) => isCurrent);
    const differences = current ? listStep(study, current) : [];
    const matters = arm === lead.arm || differences.some(({ verdict }) => verdict === 'real');
    // Answers that were carried over cannot differ from themselves.
    return differences.length > 0 && matters && current?.carriedFrom === undefined
      ? { arm, differences }
      : [];
  });
  return steps
    .toSorted((a, b) => Number(b.arm === lead.arm) - Number(a.arm === lead.arm))
    .slice(0, MOST_STEPS)
    .flatMap(({ arm, differences }) => describeStep(study, arm, differences, lead));
}

/** What changed for a series and why, each with its label. */
export function describeSeries(
  study: StudyFacts,
  { arm }: TrendReport,
  series: SeriesReport,
): [string, string][] {
  const { changes, reason, carriedFrom } = series;
  const runs = allRuns(study).filter(
    (run) => run.arm === arm && run.series === series.series && run.published,
  );
  const carried = `It keeps the answers of series ${carriedFrom}. The first questions were asked on ${describeDates(runs)}.`;
  const facts: [unknown, string, string][] = [
    [changes.length, 'What changed:', writeSentence(changes.join('; '))],
    [
      series.series > 1,
      'Why:',
      reason.startsWith('its measured settings changed') ? 'No reason was recorded.' : writeSentence(reason),
    ],
    [series.series === 1, 'The first series.', ''],
    [carriedFrom, 'Extended:', carried],
  ];
  return facts.flatMap(([holds, label, text]): [string, string][] => (holds ? [[label, text]] : []));
}

/** Introduces a step's differences, or says why it has none. */
export function describeComparing(study: StudyFacts, series: SeriesReport): string | undefined {
  const { step, isComparable, version, carriedFrom } = series;
  if (!isComparable)
    return `It was graded under methodology ${version}, so it is not compared with today’s results.`;
  if (!step || step.against === carriedFrom) return undefined;
  if (study.withheld) return `Its comparison with series ${step.against} is withheld.`;
  if (listStep(study, series).length === 0) return `It shares no question with series ${step.against}.`;
  return `Against series ${step.against}, on the ${counted(step.shared, 'question')} that they share:`;
}
