import type { ArmSettings } from '../../../schema/run.js';
import type { Graded } from '../../edition.js';
import { readConfidence } from './answer.js';

// No tokeniser packs more than about six characters of ordinary text into a token.
const MOST_CHARACTERS_PER_TOKEN = 12;

export function listFacts(
  { question, row, reply, answer, ruling }: Graded,
  arm: ArmSettings,
): Record<string, number> {
  const facts: Record<string, number> = {};
  const { input, output } = row.usage ?? reply.usage;
  if (row.ms !== null) facts.ms = row.ms;
  if (input !== undefined) facts.input = input;
  if (output !== undefined) facts.output = output;
  if (ruling.figure) facts.figure = 1;
  if (arm.access === 'tools') facts.calls = row.calls?.length ?? 0;
  if (row.stepLimit) facts.stepLimit = 1;
  if (reply.retrieved.length > 0) facts.retrieved = 1;
  const sent = question.question.length + (arm.access === 'context' ? (question.context?.length ?? 0) : 0);
  if (input && sent > 4000 && sent > input * MOST_CHARACTERS_PER_TOKEN) facts.promptCut = 1;
  const confidence = readConfidence(answer);
  if (confidence !== undefined) facts.confidence = confidence;
  return facts;
}
