import { z } from 'zod';
import type { Kind } from '../../../edition.js';
import { badQuestion, readCell, toLabel } from '../columns.js';
import { markNeedsTool } from '../tool-use.js';
import { CONDITIONS, EVIDENCE_METRICS } from './metrics.js';
import { SWEEP_METRICS } from './threshold-sweep.js';

const Name = z
  .string()
  .regex(/^[A-Za-z0-9][\w-]{0,79}$/, 'Use letters, digits, "-" and "_", starting with a letter or digit');
const Rate = z.number().min(0).max(1);
const OtherRates = z
  .strictObject({ answerable_answered: Rate, invented: Rate, answer_accuracy: Rate, risk: Rate })
  .partial();

const EvidenceScoring = z.strictObject({
  /** The column, if the dataset has it, that names the condition of each question's evidence. */
  column: z.string().min(1).default('condition'),
  /** The arms whose threshold is swept. Every arm with a gate, by default. */
  sweep: z.array(Name).optional(),
  /** Figures from elsewhere to show beside the measured ones: by source, then by arm. */
  beside: z.record(z.string(), z.record(Name, OtherRates)).default({}),
  /** How far a measured figure may lie from them without a warning. */
  within: Rate.default(0.02),
});

export const evidenceGate: Kind = {
  id: 'evidence-gate',
  scoring: EvidenceScoring,

  *findProblems(questions, { scoring, arms }, where) {
    const { column, sweep = [], beside } = EvidenceScoring.parse(scoring);
    const named = [...sweep, ...Object.values(beside).flatMap(Object.keys)];
    const unknown = named.find((arm) => !Object.hasOwn(arms, arm));
    if (unknown !== undefined) {
      yield {
        code: 'unknown-arm',
        what: `The study has no arm "${unknown}".`,
        where: `${where}, scoring`,
        fix: `In \`sweep\` and \`beside\`, name only these: ${Object.keys(arms).join(', ')}.`,
      };
    }
    for (const question of questions) {
      const condition = toLabel(readCell(question, column));
      if (condition === '') continue;
      if (!CONDITIONS.includes(condition)) {
        const what = `${JSON.stringify(condition)} is no condition of evidence.`;
        yield badQuestion(question, where, what, `In "${column}", write one of: ${CONDITIONS.join(', ')}.`);
      }
      if (question.answerable !== (condition === 'sufficient')) {
        const what = `Its evidence is ${condition}, and it is marked ${question.answerable ? '' : 'un'}answerable.`;
        const fix = 'Only sufficient evidence makes a question answerable. Say so in an `answerable` column.';
        yield badQuestion(question, where, what, fix);
      }
    }
  },

  listMetrics({ method, arm, has }) {
    const isSwept = has('gate') && (EvidenceScoring.parse(method.scoring).sweep?.includes(arm) ?? true);
    return isSwept ? [...EVIDENCE_METRICS, ...SWEEP_METRICS] : EVIDENCE_METRICS;
  },

  makeRefiner(settings, arm) {
    const { column } = EvidenceScoring.parse(settings);
    return (graded) => {
      const { question, facts, row, ruling, ungated = ruling } = graded;
      const condition = CONDITIONS.indexOf(toLabel(readCell(question, column)));
      if (condition >= 0) facts.condition = condition;
      if (question.answerable && arm.access !== 'context') markNeedsTool(graded, arm);
      const score = row.gate?.score;
      if (typeof score !== 'number') return;
      facts.gate = score;
      // What the arm would have done with no gate, from which any other threshold follows.
      if (ungated.verdict !== 'declined') facts.offered = 1;
      if (ungated.verdict === 'correct') facts.offeredRight = 1;
    };
  },
};
