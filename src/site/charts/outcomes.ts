import { BAR_GAP } from '../../audit/site/markup.js';
import { formatClaim } from '../../claims/format.js';
import { OUTCOME_IDS, OUTCOMES } from '../../schema/outcome.js';
import type { StudyFacts } from '../model/types.js';
import { findClaim, passingArms } from '../words/lookup.js';
import { hasUnanswerable } from '../words/terms.js';
import { type Datum, type Drawing, ownColour, px } from './drawing.js';
import { hex } from './palette.js';
import { scaleRates } from './scales.js';
import { estimateWidth } from './text.js';

const BAR = 22;

/** A stacked bar for each arm, with answerable and unanswerable questions apart. */
export function drawOutcomes(drawing: Drawing, study: StudyFacts): void {
  const { narrow, width } = drawing;
  const range: [number, number] = narrow ? [10, width - 18] : [200, width - 72];
  const gap = BAR_GAP / (range[1] - range[0]);
  drawing.x = scaleRates(range);
  const bars: Datum[] = [];
  const tracks: Datum[] = [];
  let top = 0;

  for (const answerable of [true, false]) {
    const outcomes = OUTCOME_IDS.filter((id) => OUTCOMES[id].answerable === answerable);
    const rows = passingArms(study)
      .map((arm) => ({ arm, claims: outcomes.map((id) => findClaim(study, `${arm.id}.${id}`)) }))
      .filter(({ claims }) => claims.some(Boolean));
    if (rows.length === 0) continue;
    const shown = outcomes.filter((_, index) => rows.some(({ claims }) => claims[index]?.mean));
    const partial = answerable && study.withheld !== undefined;

    top += top > 0 ? 24 : 0;
    const heading = !answerable
      ? 'Unanswerable questions'
      : hasUnanswerable(study)
        ? 'Answerable questions'
        : 'All questions';
    drawing.label(heading, 0, top + 10, {
      bold: true,
    });
    const legend = shown.map((id) => ({ label: OUTCOMES[id].title, tone: id }));
    const entries = partial ? [...legend, { label: 'The rest is withheld', tone: 'rule' as const }] : legend;
    top += narrow ? 24 : 0;
    top += drawing.legend(entries, narrow ? 0 : range[0], top) + 12;

    for (const { arm, claims } of rows) {
      const line = top + (narrow ? 7 : BAR / 2);
      const extra =
        drawing.label(arm.name, narrow ? range[0] : 0, line, { room: narrow ? 230 : 190 }) -
        drawing.lineHeight;
      // Arms can face different numbers of each kind of question, so every bar has its denominator.
      const [first] = claims.filter((claim) => claim !== undefined);
      if (first) {
        const right = narrow ? range[1] : width;
        const before = right - estimateWidth(formatClaim(first, 'of') ?? '', drawing.fontSize) - 4;
        drawing.label('of', before, line, { align: 'right', tone: 'muted', room: 24 });
        drawing.value(first, 'of', right, line, { tone: 'muted' });
      }
      top += narrow ? 18 + extra : 0;
      const place = { top, bottom: top + BAR };
      if (partial) tracks.push({ from: 0, to: 1, ...place });
      let from = 0;
      claims.forEach((claim, index) => {
        const tone = outcomes[index];
        if (!claim?.mean || !tone) return;
        // A sliver keeps half its length, and the last segment needs no gap.
        const length = from + claim.mean > 1 - 1e-9 ? claim.mean : Math.max(claim.mean / 2, claim.mean - gap);
        bars.push({
          claim: drawing.reference(claim),
          mean: claim.mean,
          from,
          to: from + length,
          colour: hex(tone),
          ...place,
        });
        from += claim.mean;
      });
      top += BAR + 8 + (narrow ? 0 : extra);
    }
  }
  const encoding = { x: drawing.along('from'), x2: { field: 'to' }, y: px('top'), y2: { field: 'bottom' } };
  drawing.layers.push(
    { mark: { type: 'rect', color: hex('rule') }, encoding, values: tracks },
    { mark: { type: 'rect' }, encoding: { ...encoding, color: ownColour }, values: bars, audited: 'bar' },
  );
  drawing.height = top - 8;
}
