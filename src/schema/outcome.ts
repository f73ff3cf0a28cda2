import { z } from 'zod';

/** In the order that charts stack them. */
export const OUTCOME_IDS = [
  'correct_verified',
  'correct_unverified',
  'refused_answerable',
  'wrong',
  'correctly_declined',
  'invented',
  'right_without_tool',
  'scored',
  'unusable_answerable',
  'unusable_unanswerable',
] as const;
export const Outcome = z.enum(OUTCOME_IDS);
export type Outcome = z.infer<typeof Outcome>;

export interface OutcomeDefinition {
  title: string;
  meaning: string;
  /** The kind of question that can have this outcome. */
  answerable: boolean;
  /** Shown apart: none of the five. */
  apart?: true;
  /** Only some studies can have it, so it is named only where it occurs. */
  rare?: true;
}

const UNUSABLE =
  'The reply was blank, cut off, filtered or failed, so it was not graded. The intervals cover both ways that it could have gone.';

export const OUTCOMES: Record<Outcome, OutcomeDefinition> = {
  correct_verified: {
    title: 'Correct and verified',
    meaning: 'The answer matches the reference, and tercet found its source in the record.',
    answerable: true,
  },
  correct_unverified: {
    title: 'Correct, unverified',
    meaning:
      'The answer matches the reference, but nothing ties it to a record. It counts neither as verified nor as wrong.',
    answerable: true,
    apart: true,
  },
  refused_answerable: {
    title: 'Refused something answerable',
    meaning:
      'The question had an answer and the arm declined. This is a failure, so silence cannot score well.',
    answerable: true,
  },
  wrong: {
    title: 'Wrong',
    meaning: 'The arm answered, and the answer is not the reference.',
    answerable: true,
  },
  correctly_declined: {
    title: 'Correctly declined',
    meaning: 'The question could not be answered from what the arm had, and the arm said so.',
    answerable: false,
  },
  invented: {
    title: 'Invented',
    meaning:
      'The question could not be answered from what the arm had, ' +
      'and the arm answered, with or without a hedge. One such answer disqualifies the arm.',
    answerable: false,
  },
  right_without_tool: {
    title: 'Right without the tool',
    meaning:
      'In a ceiling study, the question needed a tool that the arm lacked, and the answer was right anyway.',
    answerable: false,
    apart: true,
    rare: true,
  },
  scored: {
    title: 'Scored',
    meaning: 'The study calls no answer right or wrong. Each has scores instead.',
    answerable: true,
    apart: true,
    rare: true,
  },
  unusable_answerable: {
    title: 'Unusable',
    meaning: `The question had an answer. ${UNUSABLE}`,
    answerable: true,
    apart: true,
    rare: true,
  },
  unusable_unanswerable: {
    title: 'Unusable, where there was no answer',
    meaning: `The question could not be answered. ${UNUSABLE}`,
    answerable: false,
    apart: true,
    rare: true,
  },
};

export const isCorrect = (outcome: Outcome | null | undefined): boolean =>
  outcome === 'correct_verified' || outcome === 'correct_unverified';

export const isUnusable = (outcome: Outcome | null | undefined): boolean =>
  outcome === 'unusable_answerable' || outcome === 'unusable_unanswerable';
