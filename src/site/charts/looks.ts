import { judgeDifference } from '../../editions/comparing.js';
import type { Claim } from '../../schema/claim.js';
import { OUTCOME_IDS } from '../../schema/outcome.js';
import { nameTwin } from '../words/review.js';
import type { KeyEntry } from './drawing.js';
import type { Tone } from './palette.js';
import type { Row } from './spreads.js';

/** Shapes of a key that Vega has no name for. */
export const SHAPES = {
  thick: 'M-1.2,-.6H1.2V.6H-1.2Z',
  thin: 'M-1.2,-.15H1.2V.15H-1.2Z',
  upright: 'M-.15,-1.2H.15V1.2H-.15Z',
  ring: 'M-.9,0A.9,.9 0 1 1 .9,0A.9,.9 0 1 1 -.9,0ZM-.6,0A.6,.6 0 1 0 .6,0A.6,.6 0 1 0 -.6,0Z',
};

/** The shape says what the colour does, for a reader who cannot see it. */
export const VERDICT_LOOKS = {
  better: { label: 'Better', tone: 'correctly_declined', shape: 'triangle-up' },
  worse: { label: 'Worse', tone: 'invented', shape: 'triangle-down' },
  real: { label: 'Real, and neither good nor bad', tone: 'ink', shape: 'circle' },
  noise: { label: 'Cannot tell', tone: 'muted', shape: 'circle' },
} satisfies Record<string, KeyEntry>;

const RANK_LOOKS = {
  first: { label: 'Could be first', tone: 'series0', shape: 'diamond' },
  behind: { label: 'Really behind another', tone: 'muted', shape: 'circle' },
} satisfies Record<string, KeyEntry>;

export const chooseTone = (claim: Claim): Tone =>
  OUTCOME_IDS.find((id) => id === nameTwin(claim)) ?? 'series0';

export function chooseLook({ claim, rank }: Row): KeyEntry {
  if (rank) return RANK_LOOKS[rank.lower === 1 ? 'first' : 'behind'];
  if (claim.verdict)
    return VERDICT_LOOKS[judgeDifference(claim) ?? (claim.verdict === 'real' ? 'real' : 'noise')];
  return { label: 'Mean of the runs', tone: chooseTone(claim), shape: 'circle' };
}

/** What a chart's marks mean, so that it reads alone. */
export function listKey(rows: Row[]): KeyEntry[] {
  const used = new Set(rows.map(chooseLook));
  const dots = [...Object.values(VERDICT_LOOKS), ...Object.values(RANK_LOOKS)]
    .filter((look) => used.has(look))
    .map((look) => (look === VERDICT_LOOKS.noise ? { ...look, shape: SHAPES.ring } : look));
  const has = (part: keyof Claim): boolean => rows.some(({ claim }) => claim[part] !== undefined);
  const lines: [boolean, KeyEntry][] = [
    [dots.length === 0, { label: 'Mean of the runs', tone: 'ink', shape: 'circle' }],
    [has('min'), { label: 'Band: lowest to highest run', tone: 'ink', shape: SHAPES.thick }],
    [has('verdict'), { label: 'Noise floor: what rerunning moves', tone: 'floor', shape: 'square' }],
    [has('lower'), { label: has('verdict') ? 'Interval' : '95% interval', tone: 'ink', shape: SHAPES.thin }],
  ];
  return [...dots, ...lines.flatMap(([isDrawn, entry]) => (isDrawn ? entry : []))];
}
