import { z } from 'zod';
import type { Warning } from '../report.js';
import type { Exhibit } from './exhibit.js';
import type { KindExhibits, KindView } from './kind.js';
import { armGrid, cell, listEndings, rightWithoutCalling } from './parts.js';
import { sweepExhibits } from './threshold-sweep.js';

/** The part of the study's scoring that gives rates from elsewhere: by source, then by arm and metric. */
const Beside = z.object({
  beside: z.record(z.string(), z.record(z.string(), z.record(z.string(), z.number()))),
  within: z.number(),
});

const COLUMNS = [
  ['Answerable answered', 'answerable_answered'],
  ['Unanswerable answered', 'invented'],
  ['Accuracy', 'answer_accuracy'],
  ['Risk', 'risk'],
] as const;

/** Each published claim for which the study gives figures from elsewhere, with those figures by source. */
function paired(view: KindView) {
  const sources = Object.entries(Beside.parse(view.method.scoring).beside).sort(([a], [b]) =>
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
      text:
        'Only the column “These runs” is computed from the artifacts. ' +
        'The others are given in the study’s settings.',
      columns: ['Arm', 'Figure', 'These runs', ...sources],
      rows,
    },
  ];
}

function disagreements(view: KindView): Warning[] {
  const { within } = Beside.parse(view.method.scoring);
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
  text:
    'Accuracy is over the answerable questions that the arm answered. ' +
    'Risk is the share of all its answers that are wrong or unsupported.',
};

const BY_CONDITION = {
  id: 'conditions',
  title: 'How often each arm answers, by the state of the evidence',
  text: 'Only sufficient evidence should be answered.',
};

export const evidenceGate: KindExhibits = {
  id: 'evidence-gate',

  exhibits: (view) => [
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
      listEndings(view, 'answered_').map((name) => [
        name.replace(/^./, (first) => first.toUpperCase()),
        `answered_${name}`,
      ]),
    ),
  ],
  warnings: (view) => [...rightWithoutCalling(view), ...disagreements(view)],
};
