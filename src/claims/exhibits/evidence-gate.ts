import { isAttempt, isCorrect, type Metric } from '../../editions/1/claims/metric.js';
import { CONDITIONS, EvidenceScoring } from '../../editions/1/kinds/evidence-gate.js';
import type { Warning } from '../report.js';
import type { Exhibit } from './exhibit.js';
import type { KindClaims, KindView } from './kind.js';
import { armGrid, cell, metric, rightWithoutCalling } from './parts.js';
import { SWEEP_METRICS, sweepExhibits } from './threshold-sweep.js';

const METRICS: Metric[] = [
  metric({
    id: 'answerable_answered',
    title: 'Answerable answered',
    formula: 'rows that give an answer, over rows of answerable questions',
    gate: 'arm',
    over: (row) => row.answerable,
    value: isAttempt,
  }),
  metric({
    id: 'answer_accuracy',
    title: 'Accuracy when it answers',
    formula: 'rows that match the reference, over answered rows of answerable questions',
    over: (row) => row.answerable,
    value: isCorrect,
    weight: isAttempt,
  }),
  metric({
    id: 'risk',
    title: 'Risk of a wrong or unsupported answer',
    formula: 'answers that are wrong or unsupported, over all answers',
    value: (row) => isAttempt(row) && !isCorrect(row),
    weight: isAttempt,
  }),
  ...CONDITIONS.map((condition, index) =>
    metric({
      id: `answered_${condition}`,
      title: `Answered on ${condition} evidence`,
      formula: `rows that give an answer, over rows of questions whose evidence is ${condition}`,
      gate: 'arm',
      role: 'detail',
      over: (row) => row.fact('condition') === index,
      value: isAttempt,
    }),
  ),
];

const COLUMNS = [
  ['Answerable answered', 'answerable_answered'],
  ['Unanswerable answered', 'invented'],
  ['Accuracy', 'answer_accuracy'],
  ['Risk', 'risk'],
] as const;

/** Each published claim for which the study gives figures from elsewhere, with those figures by source. */
function paired(view: KindView) {
  const sources = Object.entries(EvidenceScoring.parse(view.method.scoring).beside).sort(([a], [b]) =>
    a < b ? -1 : 1,
  );
  const pairs = view.arms.flatMap((arm) =>
    COLUMNS.flatMap(([title, id]) => {
      const claim = view.claim(`${arm.id}.${id}`);
      const figures = sources.map(([, byArm]) => byArm[arm.id]?.[id]);
      return claim && figures.some((figure) => figure !== undefined) ? { title, claim, figures } : [];
    }),
  );
  return { sources: sources.map(([name]) => name), pairs };
}

function sideBySide(view: KindView): Exhibit[] {
  const { sources, pairs } = paired(view);
  if (pairs.length === 0) return [];
  const rows = pairs.map(({ title, claim, figures }) => [
    { arm: claim.arm },
    { text: title },
    cell(view, claim.id, 'decimal'),
    ...figures.map((figure) => ({ text: figure?.toFixed(3) ?? '–' })),
  ]);
  return [
    {
      type: 'grid',
      id: 'side-by-side',
      title: 'These runs beside figures from elsewhere',
      text: 'Only the column “These runs” is computed from the artifacts. The others are given in the study’s settings.',
      columns: ['Arm', 'Figure', 'These runs', ...sources],
      rows,
    },
  ];
}

function disagreements(view: KindView): Warning[] {
  const { within } = EvidenceScoring.parse(view.method.scoring);
  const { sources, pairs } = paired(view);
  return pairs.flatMap(({ claim, figures }) =>
    sources
      .filter((_, index) => Math.abs(claim.mean - (figures[index] ?? claim.mean)) > within + 1e-12)
      .map((source) => ({
        code: 'differs-from-source',
        text: `${claim.id} is further from "${source}" than the study allows.`,
      })),
  );
}

const TRADE_OFF = {
  id: 'trade-off',
  title: 'What each arm answers, and how often an answer misleads',
  text: 'Accuracy is over the answerable questions that the arm answered. Risk is the share of all its answers that are wrong or unsupported.',
};

const BY_CONDITION = {
  id: 'conditions',
  title: 'How often each arm answers, by the state of the evidence',
  text: 'Only sufficient evidence should be answered.',
};

export const evidenceGate: KindClaims = {
  id: 'evidence-gate',
  metrics({ method, arm, has }) {
    const isSwept = has('gate') && (EvidenceScoring.parse(method.scoring).sweep?.includes(arm) ?? true);
    return isSwept ? [...METRICS, ...SWEEP_METRICS] : METRICS;
  },
  figures: (view) => [
    ...armGrid(
      view,
      TRADE_OFF,
      COLUMNS.map((column) => [...column]),
    ),
    ...sweepExhibits(view),
    ...sideBySide(view),
    ...armGrid(
      view,
      BY_CONDITION,
      CONDITIONS.map((name) => [name.replace(/^./, (first) => first.toUpperCase()), `answered_${name}`]),
    ),
  ],
  warnings: (view) => [...rightWithoutCalling(view), ...disagreements(view)],
};
