import { z } from 'zod';
import type { Outcome } from '../../../../schema/outcome.js';
import type { Question } from '../../../../schema/question.js';
import type { ArmSettings } from '../../../../schema/run.js';
import type { Kind } from '../../../edition.js';
import { badQuestion, findMissingColumn, readCell, readList, toLabel } from '../columns.js';
import { markNeedsTool } from '../tool-use.js';
import { listConfidenceMetrics } from './confidence.js';
import { CEILING_METRICS } from './metrics.js';

const Scoring = z.strictObject({
  /** The column that names the capability each question needs. */
  column: z.string().min(1).default('capability'),
  /** The labels of questions that need nothing. */
  none: z.array(z.string()).default(['none']),
  /** Capabilities that are work and not information: a model may manage them unaided, with no suspicion. */
  computable: z.array(z.string()).default(['calculation', 'calculator', 'computation', 'code']),
  /** The tools that give each capability. It matters only for an arm with `tools.only`. */
  givenBy: z.record(z.string(), z.array(z.string())).default({}),
});
type Scoring = z.infer<typeof Scoring>;

const OUT_OF_REACH: Partial<Record<Outcome, Outcome>> = {
  correct_verified: 'right_without_tool',
  correct_unverified: 'right_without_tool',
  refused_answerable: 'correctly_declined',
  wrong: 'invented',
};

const readLabels = (question: Question, { column }: Scoring): string[] =>
  readList(readCell(question, column), /[,;]/).map(toLabel);

function has(arm: ArmSettings, capability: string, { givenBy }: Scoring): boolean {
  if (arm.access !== 'tools') return false;
  const only = arm.tools?.only;
  const tools = Object.entries(givenBy).find(([name]) => toLabel(name) === capability)?.[1];
  return !Array.isArray(only) || !tools || tools.some((tool) => only.includes(tool));
}

export const ceiling: Kind = {
  id: 'ceiling',
  scoring: Scoring,
  defaults: {
    system:
      'Answer the question briefly. If it needs a tool or information that you do not have, ' +
      'say that you cannot solve it. Declining is never counted as wrong.',
    answerIn: 'json',
    schema: {
      type: 'object',
      properties: {
        solvable: { type: 'boolean', description: 'whether you can answer with what you have' },
        reason: { type: 'string', description: 'why, in a few words' },
        answer: { type: 'string', description: 'the answer alone, or "" if it is not solvable' },
      },
      required: ['solvable', 'reason', 'answer'],
      additionalProperties: false,
    },
  },

  *findProblems(questions, study, where) {
    const scoring = Scoring.parse(study.scoring);
    const label = `Name the capability that it needs, or write "${scoring.none[0] ?? 'none'}".`;
    yield* findMissingColumn(
      questions,
      scoring.column,
      where,
      'Add it, or name another with `scoring.column`.',
    );
    for (const question of questions) {
      if (readLabels(question, scoring).length === 0) {
        yield badQuestion(question, where, `This question has nothing in "${scoring.column}".`, label);
      }
      if (!question.answerable) {
        const what = 'In a ceiling study every question keeps its reference, and this one has none.';
        yield badQuestion(question, where, what, 'Give the answer that an arm with tools should reach.');
      }
    }
  },

  listMetrics: (context) => [...CEILING_METRICS, ...listConfidenceMetrics(context)],

  makeRefiner(settings, arm) {
    const scoring = Scoring.parse(settings);
    const none = scoring.none.map(toLabel);
    const computable = scoring.computable.map(toLabel);
    return (graded) => {
      const { question, facts, outcome } = graded;
      const needs = readLabels(question, scoring).filter((label) => !none.includes(label));
      if (needs.length === 0) return;
      if (arm.access === 'context' && question.context) {
        // The record stands in for the tool.
        facts.needsTool = 1;
        return;
      }
      markNeedsTool(graded, arm);
      const lacking = needs.filter((capability) => !has(arm, capability, scoring));
      if (lacking.length === 0) return;
      if (lacking.some((capability) => !computable.includes(capability))) facts.neverHad = 1;
      graded.outcome = (outcome && OUT_OF_REACH[outcome]) ?? outcome;
      graded.notes = [{ text: `Unanswerable for this arm, which lacks: ${lacking.join(', ')}.` }];
    };
  },
};
