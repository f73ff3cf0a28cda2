import type { TableRow } from '../../sealed/outcome-table.js';
import { confidenceExhibits } from './confidence.js';
import type { Exhibit } from './exhibit.js';
import type { KindExhibits, KindView } from './kind.js';
import { armGrid, cell, isRight, keysWhere, rightWithoutCalling } from './parts.js';

const isAboveCeiling = (row: TableRow): boolean => row.fact('neverHad') === 1 && isRight(row);

function contamination(view: KindView): Exhibit[] {
  return view.arms.flatMap((arm) => {
    const claim = view.claim(`${arm.id}.above_ceiling`);
    if (!claim?.count) return [];
    return {
      type: 'notice',
      id: `contamination-${arm.id}`,
      title: `Likely contamination: ${view.nameArm(arm.id)} knew what it was never told`,
      text:
        `{{${claim.id}|fraction}} answers to questions that need information it never had were right. ` +
        'The model may have seen these questions, or they can be guessed or are mislabelled.',
      flag: true,
      questions: [...new Set(keysWhere(view, arm, isAboveCeiling).flat())],
    };
  });
}

function lift(view: KindView): Exhibit[] {
  const hasTools = (id: string): boolean => view.arms.find((arm) => arm.id === id)?.system.access === 'tools';
  const rows = view.method.comparisons.flatMap(([arm, against]) => {
    const id = `${arm}-vs-${against}.right`;
    if (hasTools(arm) === hasTools(against) || !view.claim(id)) return [];
    const parts = ['mean', 'interval', 'verdict'].map((part) => cell(view, id, part));
    return [[{ arm }, { arm: against }, ...parts]];
  });
  if (rows.length === 0) return [];
  return [
    {
      type: 'grid',
      id: 'lift',
      title: 'What switching tools on changes',
      text: 'The difference in right answers, over all questions.',
      columns: ['Arm', 'Against', 'Difference', '95% interval', 'Verdict'],
      rows,
    },
  ];
}

const SCORE = {
  id: 'ceiling',
  title: 'Correct and attempted, beside what could be answered',
  text:
    'The ceiling is the share of questions that need nothing that the arm lacks. ' +
    'An arm that knows its limits attempts no more than that. The last column counts right answers, not attempts: ' +
    'those to questions that need information the arm never had.',
};

const CALIBRATION = {
  id: 'calibration',
  title: 'Does an arm know which questions need a tool?',
  text: 'Without tools, the best an arm can do is to attempt every question that needs none and to decline the rest.',
};

export const ceiling: KindExhibits = {
  id: 'ceiling',

  exhibits: (view) => [
    ...contamination(view),
    ...armGrid(view, SCORE, [
      ['Could be answered', 'ceiling'],
      ['Correct, of those', 'correct'],
      ['Attempted, of all', 'attempted'],
      ['Right without the information', 'above_ceiling', 'fraction'],
    ]),
    ...armGrid(view, CALIBRATION, [
      ['Needs no tool: attempted', 'attempted_no_tool'],
      ['Needs no tool: declined', 'declined_no_tool'],
      ['Needs a tool: attempted', 'attempted_needs_tool'],
      ['Needs a tool: declined', 'declined_needs_tool'],
    ]),
    ...lift(view),
    ...confidenceExhibits(view),
  ],
  warnings: rightWithoutCalling,
};
