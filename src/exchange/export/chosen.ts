import { TercetError } from '../../schema/error.js';
import { suggestName } from '../../store/nearest.js';
import { type Exported, type MetricName, nameMeasure } from './exported.js';

/** The claims' metrics, then those that are withheld. */
function listMetrics({ report, metrics }: Exported): MetricName[] {
  const claimed = report.claims
    .filter(({ against, group }) => against === undefined && group === undefined)
    .map((claim) => ({ id: claim.metric, title: nameMeasure(claim) }));
  return [...claimed, ...(report.withheld ? metrics : [])];
}

/** The studies with only these metrics, in this order. One that has none of them is left out. */
export function chooseMetrics(
  studies: Exported[],
  given: string[],
  note: (text: string) => void,
): Exported[] {
  const wanted = [...new Set(given.map((name) => name.trim()))];
  const known = [...new Set(studies.flatMap(listMetrics).map(({ id }) => id))];
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const withheld = studies.find(({ report }) => report.withheld)?.report.withheld;
    throw new TercetError({
      code: 'unknown-metric',
      what: `No published claim has the metric ${JSON.stringify(unknown)}.${withheld ? ` It may be withheld: ${withheld}` : ''}`,
      where: '--metrics',
      fix: suggestName(unknown === 'accuracy' ? 'correct' : unknown, known),
    });
  }
  return studies.flatMap((one) => {
    const own = listMetrics(one);
    const chosen = wanted.flatMap((name) => own.find(({ id }) => id === name) ?? []);
    if (chosen.length > 0) return { ...one, chosen };
    note(`${one.report.id} is left out. It has none of these metrics.`);
    return [];
  });
}
